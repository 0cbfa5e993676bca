package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/render"
)

func (a *app) changed(change engine.Change, err error) error {
	if err != nil {
		return err
	}
	return show(a, change, func(change engine.Change) string { return render.Changes([]engine.Change{change}) })
}

func (a *app) install() *cobra.Command {
	return a.command("install SOURCE/ID", "Install a skill from a catalogue", cobra.ExactArgs(1),
		func(ctx context.Context, e engine.Engine, args []string) error {
			return a.changed(e.Install(ctx, args[0]))
		})
}

func (a *app) uninstall() *cobra.Command {
	command := a.command("uninstall ORIGIN", "Remove an installed skill, for every host", cobra.ExactArgs(1),
		func(ctx context.Context, e engine.Engine, args []string) error {
			return a.changed(e.Uninstall(ctx, args[0]))
		})
	command.ValidArgsFunction = a.complete(origins)
	return command
}

func (a *app) update() *cobra.Command {
	var force bool
	command := a.command("update [ORIGIN]", "Take up new versions of one installed skill, or of all", cobra.MaximumNArgs(1),
		func(ctx context.Context, e engine.Engine, args []string) error {
			// An unset shell variable must not turn "this one" into "all of them".
			if len(args) == 1 && strings.TrimSpace(args[0]) == "" {
				return engine.Errorf(engine.CodeInvalidArgument, "the origin is blank; leave it out to update every skill")
			}
			changes, err := e.Update(ctx, strings.Join(args, ""), force)
			if err != nil && len(changes) == 0 {
				return err
			}
			return errors.Join(err, showList(a, changes, render.Changes, "nothing is installed from a catalogue"))
		})
	command.Flags().BoolVar(&force, "force", false, "update an edited skill too; the edited folder goes to the trash")
	command.ValidArgsFunction = a.complete(origins)
	return command
}

func (a *app) installed() *cobra.Command {
	return a.command("installed", "List the installed skills", cobra.NoArgs,
		func(ctx context.Context, e engine.Engine, _ []string) error {
			installs, err := e.Installed(ctx)
			if err != nil {
				return err
			}
			return showList(a, installs, render.Installs, "nothing is installed")
		})
}

func (a *app) seed() *cobra.Command {
	command := a.command("seed [FILE]", "Plant the packaged guide, or a given SKILL.md, for every host", cobra.MaximumNArgs(1),
		func(ctx context.Context, e engine.Engine, args []string) (err error) {
			var file []byte
			if len(args) == 1 {
				if file, err = a.readFile(args[0]); err != nil {
					return err
				}
			}
			return a.changed(e.Seed(ctx, file))
		})
	command.ValidArgsFunction = nil
	return command
}

func (a *app) hosts() *cobra.Command {
	list := func(ctx context.Context, e engine.Engine, _ []string) error {
		hosts, err := e.Hosts(ctx)
		if err != nil {
			return err
		}
		return showList(a, hosts, render.Hosts, "no host has registered")
	}
	command := a.command("hosts", "List the registered hosts, or change one", cobra.NoArgs, list)
	for action, short := range map[engine.HostAction]string{
		engine.HostEnable:  "Share a host's own skills with the others",
		engine.HostDisable: "Hide a host's own skills from the others",
		engine.HostRemove:  "Forget a host; it registers again if it still runs",
	} {
		change := a.command(string(action)+" ID", short, cobra.ExactArgs(1),
			func(ctx context.Context, e engine.Engine, args []string) error {
				if err := e.ChangeHost(ctx, action, args[0]); err != nil {
					return err
				}
				return list(ctx, e, nil)
			})
		change.ValidArgsFunction = a.complete(hostIDs)
		command.AddCommand(change)
	}
	return command
}

func (a *app) doctor() *cobra.Command {
	var fix bool
	command := a.command("doctor", "Say what is wrong with the shared root, and how to mend it", cobra.NoArgs,
		func(ctx context.Context, e engine.Engine, _ []string) error {
			problems, err := e.Doctor(ctx, fix)
			if err == nil {
				err = showList(a, problems, render.Problems, "no problems found")
			}
			if err != nil {
				return err
			}
			return failOn(problems)
		})
	command.Flags().BoolVar(&fix, "fix", false, "mend what is safe to mend, keeping a copy of what is replaced")
	return command
}
