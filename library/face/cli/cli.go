// Package cli is the command line of skillsearch, for any program that has an engine.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/face/hook"
	"github.com/skillconform/skillconform/library/render"
)

// The exit statuses.
const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// errReported fails a command whose output has already said why.
var errReported = errors.New("reported")

// Run runs a command line, given without the program's name, and returns the exit status.
func Run(ctx context.Context, program face.Program, args []string) int {
	// This is the path of every prompt, and it needs no command tree.
	if len(args) == 1 && args[0] == "hook" {
		hook.Run(ctx, program)
		return exitOK
	}
	a := &app{program: program}
	root := a.root()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errReported):
		return exitFailed
	case a.started:
		program.Warn(render.Error(err))
		return exitFailed
	}
	program.Warn(fmt.Sprintf("%s; see %s --help", render.Line(err.Error()), command.CommandPath()))
	// An agent takes status 2 from a hook as an order to block the prompt. After a bad flag the command may be unknown.
	if command.Name() == "hook" || command == root && slices.Contains(args, "hook") {
		return exitOK
	}
	return exitUsage
}

// app is one run of the command line.
type app struct {
	program face.Program
	asJSON  bool
	// started is set once the arguments have been accepted.
	started bool
}

func (a *app) root() *cobra.Command {
	var topK int
	var share bool
	root := &cobra.Command{
		Use:           a.program.Name,
		Short:         "Find, share and manage the skills of AI agents",
		Version:       a.program.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRun: func(cmd *cobra.Command, _ []string) {
			a.started = true
			a.program.Flags.TopK = given(cmd, "top-k", topK)
			a.program.Flags.ShareSkills = given(cmd, "share-skills", share)
		},
	}
	root.SetIn(a.program.Stdin)
	root.SetOut(a.program.Stdout)
	root.SetErr(a.program.Stderr)

	layer, flags := &a.program.Flags, root.PersistentFlags()
	flags.StringArrayVar(&layer.ExplicitDirs, "skills", nil, "a `DIR` of skills that outranks all others; may be repeated")
	flags.StringVar(&layer.HostID, "host-id", "", "the `ID` to register under")
	flags.StringVar(&layer.Mode, "mode", "", "the `MODE` of delivery: auto or on_demand")
	flags.IntVar(&topK, "top-k", 0, "serve at most `N` skills in a turn")
	flags.BoolVar(&share, "share-skills", true, "read the shared root and other hosts' directories")
	flags.StringVar(&layer.HubEndpoint, "hub-endpoint", "", "the `URL` of a SkillHub")
	flags.StringVar(&layer.ClawHubEndpoint, "clawhub-endpoint", "", "the `URL` of ClawHub")
	flags.StringVar(&layer.SkillHubCNEndpoint, "skillhub-cn-endpoint", "", "the `URL` of skillhub.cn")

	for _, group := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"For agents:", []*cobra.Command{a.hook(), a.mcp(), a.lines(), a.prompt()}},
		{"Finding skills:", []*cobra.Command{a.search(), a.list(), a.show(), a.load(), a.roots()}},
		{"Writing skills:", []*cobra.Command{a.create(), a.edit(), a.enable(), a.disable(), a.delete(), a.validate()}},
		{"The shared root:", []*cobra.Command{a.install(), a.update(), a.uninstall(), a.installed(), a.seed(), a.hosts(), a.doctor()}},
	} {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for _, command := range group.commands {
			command.GroupID = group.title
			root.AddCommand(command)
		}
	}
	return root
}

// action is the work of a command, once the engine is open.
type action func(ctx context.Context, e engine.Engine, args []string) error

// command makes a command that prints data.
func (a *app) command(use, short string, args cobra.PositionalArgs, run action) *cobra.Command {
	command := &cobra.Command{
		Use: use, Short: short, Args: args, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			host, err := a.program.Start()
			if err != nil {
				return err
			}
			err = run(cmd.Context(), host.Engine, args)
			host.Warn(host.Engine.Warnings()...)
			return err
		},
	}
	command.Flags().BoolVar(&a.asJSON, "json", false, "print JSON")
	return command
}

// given returns a flag's value if the flag was typed.
func given[T any](cmd *cobra.Command, flag string, value T) *T {
	if cmd.Flags().Changed(flag) {
		return &value
	}
	return nil
}

// show prints a value as JSON or as text.
func show[T any](a *app, value T, text func(T) string) error {
	if a.asJSON {
		return render.JSON(a.program.Stdout, value, "  ")
	}
	_, err := io.WriteString(a.program.Stdout, text(value))
	return err
}

// showList prints an empty list as [] in JSON, and otherwise says on stderr that it is empty.
func showList[T any](a *app, list []T, text func([]T) string, whenEmpty string) error {
	if len(list) == 0 {
		list = []T{}
		if !a.asJSON {
			a.program.Warn(whenEmpty)
		}
	}
	return show(a, list, text)
}
