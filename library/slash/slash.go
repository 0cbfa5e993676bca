// Package slash reads the commands that a prompt may start with: /<name> and /skills.
package slash

import (
	"slices"
	"strings"
	"unicode"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/render"
)

const (
	managerName = "skills"
	usage       = "use /skills, or /skills with one of: show NAME, create NAME DESCRIPTION…, enable NAME, disable NAME, " +
		"delete NAME --yes, validate, roots"
)

// Name returns the word after a prompt's leading slash, or nothing if it starts otherwise.
func Name(prompt string) string {
	rest, ok := strings.CutPrefix(strings.TrimLeftFunc(prompt, unicode.IsSpace), "/")
	if !ok {
		return ""
	}
	name, _ := cutWord(rest)
	return name
}

// IsManager reports whether a prompt is a /skills command.
func IsManager(prompt string) bool { return Name(prompt) == managerName }

// Manager reads a /skills command.
func Manager(prompt string) (engine.ManageRequest, error) {
	_, rest := cutWord(strings.TrimSpace(prompt))
	verb, rest := cutWord(rest)
	req := engine.ManageRequest{Action: engine.Action(verb)}
	args, wantArgs := strings.Fields(rest), 1
	switch verb {
	case "", "list":
		req.Action, wantArgs = engine.ActionList, 0
	case "validate", "roots":
		wantArgs = 0
	case "show":
		req.Action = engine.ActionInspect
	case "enable", "disable":
	case "delete":
		req.Confirm = slices.Contains(args, "--yes")
		args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--yes" })
	case "create":
		_, description := cutWord(rest)
		req.Description = &description
		args = args[:min(1, len(args))]
	default:
		return req, engine.Errorf(engine.CodeInvalidArgument, "/skills has no command %q; %s", verb, usage)
	}
	if len(args) != wantArgs {
		return req, engine.Errorf(engine.CodeInvalidArgument, "/skills %s has the wrong number of words; %s", verb, usage)
	}
	if wantArgs == 1 {
		req.Name = args[0]
	}
	return req, nil
}

func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimSpace(text[end:])
}

// Invocable keeps the entries that a user can call by name, each name once. A name that would not print as itself is left out.
func Invocable(entries []engine.Entry) []engine.Entry {
	var invocable []engine.Entry
	seen := map[string]bool{}
	for _, entry := range entries {
		if entry.ShadowedBy == nil && !seen[entry.Name] && entry.UserInvocable && render.Line(entry.Name) == entry.Name {
			invocable = append(invocable, entry)
		}
		seen[entry.Name] = true
	}
	return invocable
}
