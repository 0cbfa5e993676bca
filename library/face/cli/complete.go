package cli

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/settings"
	"github.com/skillconform/skillconform/library/slash"
)

// candidates lists what a command's one argument may be.
type candidates func(context.Context, engine.Engine) ([]string, error)

func (a *app) complete(list candidates) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		e, err := a.program.Open(settings.Resolve(a.program.Sources))
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		words, err := list(cmd.Context(), e)
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		words = slices.DeleteFunc(words, func(word string) bool {
			return !strings.HasPrefix(word, typed) || strings.ContainsFunc(word, meansSomethingToAShell)
		})
		slices.Sort(words)
		return slices.Compact(words), cobra.ShellCompDirectiveNoFileComp
	}
}

// meansSomethingToAShell errs on the safe side: bash expands the words that it is offered, and a skill chooses its own name.
func meansSomethingToAShell(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && !strings.ContainsRune("-_./@:+", r)
}

func skillNames(ctx context.Context, e engine.Engine) ([]string, error) {
	entries, err := e.Listing(ctx)
	return pluck(entries, entryName), err
}

func invocableNames(ctx context.Context, e engine.Engine) ([]string, error) {
	entries, err := e.Listing(ctx)
	return pluck(slash.Invocable(entries), entryName), err
}

func entryName(entry engine.Entry) string { return entry.Name }

func origins(ctx context.Context, e engine.Engine) ([]string, error) {
	installs, err := e.Installed(ctx)
	return pluck(installs, func(install engine.Install) string { return install.Origin }), err
}

func hostIDs(ctx context.Context, e engine.Engine) ([]string, error) {
	hosts, err := e.Hosts(ctx)
	return pluck(hosts, func(host engine.Host) string { return host.ID }), err
}

func pluck[T any](items []T, word func(T) string) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return words
}
