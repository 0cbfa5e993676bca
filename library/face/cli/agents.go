package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face/hook"
	"github.com/skillconform/skillconform/library/face/lines"
	"github.com/skillconform/skillconform/library/face/mcp"
	"github.com/skillconform/skillconform/library/render"
)

const defaultSearchLimit = 10

func (a *app) hook() *cobra.Command {
	return &cobra.Command{
		Use: "hook", Short: "Answer one UserPromptSubmit message from stdin", Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) { hook.Run(cmd.Context(), a.program) },
	}
}

func (a *app) lines() *cobra.Command {
	return &cobra.Command{
		Use: "lines", Short: "Stay resident and answer one UserPromptSubmit message per line", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return lines.Run(cmd.Context(), a.program) },
	}
}

func (a *app) mcp() *cobra.Command {
	var options mcp.Options
	command := &cobra.Command{
		Use: "mcp", Short: "Serve MCP on stdin and stdout", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return mcp.Run(cmd.Context(), a.program, options) },
	}
	command.Flags().BoolVar(&options.Manage, "manage", false, "offer skill_manager, which lets the model write and delete skills")
	return command
}

func (a *app) prompt() *cobra.Command {
	return a.command("prompt", "Print the listing of skills by level, for a system prompt", cobra.NoArgs,
		func(ctx context.Context, e engine.Engine, _ []string) error {
			entries, err := e.Listing(ctx)
			if err != nil {
				return err
			}
			text, shadowed := render.Listing(entries)
			a.program.Warn(shadowed...)
			served := slices.DeleteFunc(entries, func(entry engine.Entry) bool { return entry.State != engine.StateServed })
			return showList(a, served, func([]engine.Entry) string { return text }, noSkills)
		})
}

func (a *app) search() *cobra.Command {
	var limit int
	command := a.command("search QUERY", "Rank the skills on disk and in the catalogues; installs nothing", cobra.MinimumNArgs(1),
		func(ctx context.Context, e engine.Engine, args []string) error {
			entries, warnings, err := e.Search(ctx, strings.Join(args, " "), limit)
			a.program.Warn(warnings...)
			if err != nil {
				return err
			}
			return showList(a, entries, render.Entries, "no skill matches")
		})
	command.Flags().IntVar(&limit, "limit", defaultSearchLimit, "show at most `N` skills")
	return command
}

func (a *app) load() *cobra.Command {
	command := a.command("load NAME", "Print a skill after all that it requires", cobra.ExactArgs(1),
		func(ctx context.Context, e engine.Engine, args []string) error {
			skills, err := e.Load(ctx, args[0])
			if err != nil {
				return err
			}
			return show(a, skills, func(skills []engine.Skill) string {
				text, _ := render.Turn(engine.Turn{Skills: skills}, render.NoLimit)
				return text + "\n"
			})
		})
	command.ValidArgsFunction = a.complete(invocableNames)
	return command
}
