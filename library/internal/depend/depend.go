// Package depend orders skills after the skills that they require.
package depend

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/scan"
)

// Step is one skill to load.
type Step struct {
	scan.Entry
	// Dependency is set when nothing asked for the skill but another skill.
	Dependency bool
}

// Plan grows by Add into a list that has each skill once, dependencies first, in declared order.
type Plan struct {
	// Find returns the skill that wins a name.
	Find func(name string) (scan.Entry, bool)
	// HiddenToo also loads dependencies that are hidden from the model, as is right when the user invoked the skill.
	HiddenToo bool

	Steps []Step
	// Notices name the hidden dependencies that were left out.
	Notices []string

	// at is the index in Steps of each path.
	at map[string]int
}

// Add plans a skill and all that it requires. On a cycle or a missing dependency it plans none of them,
// and the error shows the chain.
func (p *Plan) Add(entry scan.Entry) error {
	if p.at == nil {
		p.at = map[string]int{}
	}
	steps, notices := len(p.Steps), len(p.Notices)
	if err := p.visit(entry, nil); err != nil {
		for _, step := range p.Steps[steps:] {
			delete(p.at, step.Path)
		}
		p.Steps, p.Notices = p.Steps[:steps], p.Notices[:notices]
		return err
	}
	p.Steps[p.at[entry.Path]].Dependency = false
	return nil
}

func (p *Plan) visit(entry scan.Entry, chain []string) error {
	if _, planned := p.at[entry.Path]; planned {
		return nil
	}
	chain = append(chain, entry.Name)
	for _, name := range entry.Requires {
		required, found := p.Find(name)
		switch {
		case slices.Contains(chain, name):
			return engine.Errorf(engine.CodeDependencyCycle,
				"the skill %q was not loaded: its dependencies form a cycle, %s; take one of them out of metadata.requires",
				chain[0], show(chain, name))
		case !found:
			return engine.Errorf(engine.CodeDependencyMissing,
				"the skill %q was not loaded: the last of %s is missing; add that skill, or take it out of metadata.requires",
				chain[0], show(chain, name))
		case !required.ModelInvocable && !p.HiddenToo:
			p.Notices = append(p.Notices, fmt.Sprintf("the last of %s is disabled, and was left out", show(chain, name)))
		default:
			if err := p.visit(required, chain); err != nil {
				return err
			}
		}
	}
	p.at[entry.Path] = len(p.Steps)
	p.Steps = append(p.Steps, Step{Entry: entry, Dependency: true})
	return nil
}

func show(chain []string, last string) string { return strings.Join(chain, " -> ") + " -> " + last }
