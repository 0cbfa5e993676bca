package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/settings"
)

const noSkills = "no skills were found; the roots command shows where they are looked for"

// manage runs a request. As JSON, an action that yields a list prints that list alone.
func (a *app) manage(ctx context.Context, e engine.Engine, req engine.ManageRequest) error {
	result, err := e.Manage(ctx, req)
	switch {
	case err != nil:
		return err
	case !a.asJSON:
		err = show(a, result, render.Managed)
	case req.Action == engine.ActionList:
		err = showList(a, result.Skills, nil, "")
	case req.Action == engine.ActionRoots:
		err = showList(a, result.Roots, nil, "")
	case req.Action == engine.ActionInspect:
		err = showList(a, result.Details, nil, "")
	case req.Action == engine.ActionValidate:
		err = showList(a, result.Problems, nil, "")
	default:
		err = show(a, result, nil)
	}
	if err != nil {
		return err
	}
	return failOn(result.Problems)
}

func failOn(problems []engine.Problem) error {
	if slices.ContainsFunc(problems, func(p engine.Problem) bool { return p.Severity == engine.SeverityError && !p.Fixed }) {
		return errReported
	}
	return nil
}

// manager makes a command for a request that flags fill in. A use that ends in NAME takes a skill's name.
func (a *app) manager(use, short string, req *engine.ManageRequest) *cobra.Command {
	command := a.command(use, short, cobra.NoArgs, func(ctx context.Context, e engine.Engine, args []string) error {
		req.Name = strings.Join(args, "")
		return a.manage(ctx, e, *req)
	})
	if strings.HasSuffix(use, " NAME") {
		command.Args, command.ValidArgsFunction = cobra.ExactArgs(1), a.complete(skillNames)
	}
	return command
}

func (a *app) list() *cobra.Command {
	return a.manager("list", "List every skill file, shadowed ones too", &engine.ManageRequest{Action: engine.ActionList})
}

func (a *app) roots() *cobra.Command {
	return a.manager("roots", "List the directories that are searched, by rank", &engine.ManageRequest{Action: engine.ActionRoots})
}

func (a *app) enable() *cobra.Command {
	return a.manager("enable NAME", "Let the model see a skill again", &engine.ManageRequest{Action: engine.ActionEnable})
}

func (a *app) disable() *cobra.Command {
	return a.manager("disable NAME", "Hide a skill from the model", &engine.ManageRequest{Action: engine.ActionDisable})
}

func (a *app) show() *cobra.Command {
	req := &engine.ManageRequest{Action: engine.ActionInspect}
	command := a.manager("show NAME", "Show every file that declares a name, the winner first", req)
	command.Flags().IntVar(&req.Preview, "preview", 0, "show `N` characters of each body, or all with -1 (default 600)")
	return command
}

func (a *app) delete() *cobra.Command {
	req := &engine.ManageRequest{Action: engine.ActionDelete}
	command := a.manager("delete NAME", "Move a skill to the trash; needs --yes", req)
	command.Flags().BoolVar(&req.Confirm, "yes", false, "confirm the deletion")
	return command
}

func (a *app) validate() *cobra.Command {
	command := a.command("validate [DIR]...", "Check the skills in the given directories, or in all; exits 1 on a broken one", cobra.ArbitraryArgs,
		func(ctx context.Context, e engine.Engine, args []string) error {
			return a.manage(ctx, e, engine.ManageRequest{Action: engine.ActionValidate, Only: args})
		})
	command.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	return command
}

func (a *app) create() *cobra.Command {
	req := &engine.ManageRequest{Action: engine.ActionCreate}
	command := a.writer("create NAME [DESCRIPTION]...", "Write a new skill", cobra.MinimumNArgs(1), req)
	command.Flags().StringVar(&req.Scope, "scope", "", "the `SCOPE` to write in: user or project")
	_ = command.RegisterFlagCompletionFunc("scope", // fails only for a flag that does not exist
		cobra.FixedCompletions([]string{settings.ScopeUser, settings.ScopeProject}, cobra.ShellCompDirectiveNoFileComp))
	return command
}

func (a *app) edit() *cobra.Command {
	command := a.writer("edit NAME", "Change the given parts of a skill, and no other byte", cobra.ExactArgs(1),
		&engine.ManageRequest{Action: engine.ActionUpdate})
	command.ValidArgsFunction = a.complete(skillNames)
	return command
}

// writer makes a command with a flag for each part of a skill.
func (a *app) writer(use, short string, args cobra.PositionalArgs, req *engine.ManageRequest) *cobra.Command {
	var description, whenToUse, content, contentFile string
	var byModel, byUser bool
	var command *cobra.Command
	command = a.command(use, short, args, func(ctx context.Context, e engine.Engine, args []string) error {
		req.Name, req.Description = args[0], given(command, "description", description)
		req.WhenToUse, req.Content = given(command, "when-to-use", whenToUse), given(command, "content", content)
		req.ModelInvocable, req.UserInvocable = given(command, "model-invocable", byModel), given(command, "user-invocable", byUser)
		if len(args) > 1 {
			if req.Description != nil {
				return engine.Errorf(engine.CodeInvalidArgument, "give the description as words or with --description, not both")
			}
			req.Description = new(strings.Join(args[1:], " "))
		}
		if contentFile != "" {
			text, err := a.readText(contentFile)
			if err != nil {
				return err
			}
			req.Content = &text
		}
		return a.manage(ctx, e, *req)
	})
	flags := command.Flags()
	flags.StringVar(&description, "description", "", "what the skill does, as `TEXT` that retrieval matches on")
	flags.StringVar(&whenToUse, "when-to-use", "", "when the skill applies, as `TEXT`")
	flags.StringVar(&content, "content", "", "the instructions, as Markdown `TEXT`")
	flags.StringVar(&contentFile, "content-file", "", "read the instructions from `FILE`, or from stdin with -")
	flags.BoolVar(&byModel, "model-invocable", true, "let the model see the skill")
	flags.BoolVar(&byUser, "user-invocable", true, "let the user call the skill as /NAME")
	command.MarkFlagsMutuallyExclusive("content", "content-file")
	return command
}
