package library

import (
	"context"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/manage"
)

// Doctor says what is wrong with the root. Without fix it moves nothing; with fix it keeps a copy of what it replaces.
func (l *Library) Doctor(_ context.Context, fix bool) ([]engine.Problem, error) {
	if l.shared == nil {
		return nil, errNoRoot
	}
	problems := slices.Concat(
		treat(l.registryFindings, l.mendRegistry, fix),
		treat(l.storeFindings, l.shared.Mend, fix),
	)
	for _, warning := range l.settings.Warnings {
		problem := engine.Problem{Severity: engine.SeverityWarning, Message: warning}
		if l.settings.ConfigUnreadable {
			problem.Severity = engine.SeverityError
		}
		problems = append(problems, problem)
	}
	hosts, _ := l.registry.Read() // reported above
	if entry, found := hosts.Find(l.settings.HostID); found && l.stillShares(entry) {
		problems = append(problems, engine.Problem{
			Severity: engine.SeverityWarning, Path: l.registry.Path(), Message: stillSharing, Remedy: stopSharing(entry),
		})
	}
	for _, skipped := range l.survey("").Problems() {
		problems = append(problems, manage.Finding(skipped))
	}
	return problems, nil
}

type finding struct {
	engine.Problem
	fixable bool
}

// treat diagnoses one part of the root. A problem counts as fixed only if a second look no longer finds it.
func treat(diagnose func() []finding, mend func() (copies []string, err error), fix bool) []engine.Problem {
	var problems []engine.Problem
	found := diagnose()
	if !fix || !slices.ContainsFunc(found, func(f finding) bool { return f.fixable }) {
		for _, f := range found {
			if f.fixable {
				f.Remedy += " (`skillsearch doctor --fix` does this)"
			}
			problems = append(problems, f.Problem)
		}
		return problems
	}

	copies, err := mend()
	left := diagnose()
	for _, f := range found {
		if !slices.Contains(left, f) {
			f.Fixed = true
			problems = append(problems, f.Problem)
		}
	}
	for _, f := range left {
		problems = append(problems, f.Problem)
	}
	for _, path := range copies {
		problems = append(problems, engine.Problem{Severity: engine.SeverityNote, Path: path, Message: "what was replaced is kept here"})
	}
	if err != nil {
		problems = append(problems, engine.Problem{Severity: engine.SeverityError, Message: "mending failed: " + strings.ReplaceAll(err.Error(), "\n", "; ")})
	}
	return problems
}

func (l *Library) registryFindings() []finding {
	// A dead entry, such as that of a host with no skills yet, costs nobody a skill. A registry that cannot be read does.
	severity := engine.SeverityWarning
	if _, err := l.registry.Read(); err != nil {
		severity = engine.SeverityError
	}
	var found []finding
	for _, p := range l.registry.Diagnose() {
		found = append(found, finding{engine.Problem{Severity: severity, Path: p.Path, Message: p.Cause, Remedy: p.Remedy}, p.Fixable})
	}
	return found
}

func (l *Library) mendRegistry() ([]string, error) {
	backup, err := l.registry.Mend()
	if backup == "" {
		return nil, err
	}
	return []string{backup}, err
}

func (l *Library) storeFindings() []finding {
	var found []finding
	for _, p := range l.shared.Diagnose() {
		found = append(found, finding{engine.Problem{Severity: engine.SeverityError, Path: p.Path, Message: p.Cause, Remedy: p.Remedy}, p.Fixable})
	}
	return found
}
