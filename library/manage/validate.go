package manage

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/internal/depend"
	"github.com/skillconform/skillconform/library/scan"
)

// Finding grades what the scan said of a path. Only what costs a skill is an error.
func Finding(diagnostic scan.Diagnostic) engine.Problem {
	problem := engine.Problem{Severity: engine.SeverityNote, Path: diagnostic.Path, Message: diagnostic.Cause}
	switch diagnostic.Kind {
	case scan.Skipped, scan.Unreadable:
		problem.Severity = engine.SeverityError
	case scan.Repaired:
		problem.Severity = engine.SeverityWarning
	}
	return problem
}

func (m Manager) validate() engine.ManageResult {
	var problems []engine.Problem
	for _, root := range m.Skills.Roots() {
		if m.MustExist && !root.Exists {
			problems = append(problems, engine.Problem{Severity: engine.SeverityError, Path: root.Dir, Message: "there is no such directory"})
		}
	}
	for _, diagnostic := range m.Skills.Diagnostics() {
		problems = append(problems, Finding(diagnostic))
	}

	files := m.Skills.Files()
	winners := make(map[string]scan.Entry, len(files))
	for _, file := range slices.Backward(files) {
		if file.ShadowedBy == nil {
			winners[file.Name] = file
		}
	}
	plan := depend.Plan{HiddenToo: true, Find: func(name string) (scan.Entry, bool) {
		file, found := winners[name]
		return file, found
	}}
	for _, file := range files {
		messages := departures(file)
		if file.ShadowedBy == nil && len(file.Requires) > 0 {
			if err := plan.Add(file); err != nil {
				messages = append(messages, err.Error())
			}
		}
		for _, message := range messages {
			problems = append(problems, engine.Problem{Severity: engine.SeverityWarning, Path: file.Path, Message: message})
		}
	}

	// The errors come first, where a reply that is cut short still shows them.
	order := []engine.Severity{engine.SeverityError, engine.SeverityWarning, engine.SeverityNote}
	slices.SortStableFunc(problems, func(a, b engine.Problem) int {
		return cmp.Or(cmp.Compare(slices.Index(order, a.Severity), slices.Index(order, b.Severity)), cmp.Compare(a.Path, b.Path))
	})
	count := map[engine.Severity]int{}
	for _, problem := range problems {
		count[problem.Severity]++
	}
	return engine.ManageResult{Problems: problems, Message: fmt.Sprintf("Skills that load: %d. Errors: %d. Warnings: %d.",
		len(files), count[engine.SeverityError], count[engine.SeverityWarning])}
}

// departures are where a skill that loads here breaks the Agent Skills format, which stricter hosts enforce.
func departures(file scan.Entry) []string {
	var messages []string
	if length := utf8.RuneCountInString(file.Name); length > maxName {
		messages = append(messages, fmt.Sprintf("the name has %d characters, and the Agent Skills format allows %d", length, maxName))
	} else if !wellFormed(file.Name) {
		messages = append(messages, fmt.Sprintf("the name %q is not %s", file.Name, nameRule))
	}
	// An install's folder is named after its origin, which the user cannot help.
	if folder := filepath.Base(file.Dir); !file.Flat && file.Origin == "" && folder != file.Name {
		messages = append(messages, fmt.Sprintf("the name %q differs from its folder's, %q, which the Agent Skills format forbids", file.Name, folder))
	}
	if length := utf8.RuneCountInString(file.Description); length > maxDescription {
		messages = append(messages, fmt.Sprintf("the description has %d characters, and the Agent Skills format allows %d", length, maxDescription))
	}
	return messages
}
