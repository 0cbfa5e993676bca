package steps

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/cucumber/godog"
)

// Scenario is one scenario of a feature, or one row of an outline.
type Scenario struct {
	Profile, Requirement string
	// Title is the feature's, and Name is unique within it.
	Title, Name string
	Steps       []Step
	Needs       Needs
	// Pair scenarios also run between hosts under test, and Live ones also on a live hub.
	Pair, Live bool

	files fs.FS
	// location is the file and line, as godog takes them.
	location string
}

// Step is one line of a scenario.
type Step struct {
	Keyword, Text string
	// Asserts is set on Then, and on the steps that continue it.
	Asserts bool
	// Definition is equal for steps that run the same code.
	Definition int
}

// Load reads <profile>/<id>.feature from files. It fails on whatever godog would let pass in silence.
func Load(files fs.FS) ([]*Scenario, error) {
	paths, err := fs.Glob(files, "*/*.feature")
	if err != nil {
		return nil, err
	}
	features, err := godog.TestSuite{Options: &godog.Options{FS: files, Paths: paths}}.RetrieveFeatures()
	if err != nil {
		return nil, err
	}
	definitions := new(world).definitions()
	matched := map[string]int{}
	var scenarios []*Scenario
	for _, feature := range features {
		id := strings.TrimSuffix(path.Base(feature.Uri), ".feature")
		first := len(scenarios)
		for _, pickle := range feature.Pickles {
			s := &Scenario{
				Profile: path.Dir(feature.Uri), Requirement: id, Title: feature.Feature.Name, Name: pickle.Name,
				Pair: hasTag(pickle, "@pair"), Live: hasTag(pickle, "@live"),
				files: files, location: fmt.Sprintf("%s:%d", feature.Uri, feature.FindScenario(pickle.AstNodeIds[0]).Location.Line),
			}
			for _, step := range pickle.Steps {
				index, known := matched[step.Text]
				if !known {
					if index, err = match(step.Text); err != nil {
						return nil, fmt.Errorf("%s: %w", s.location, err)
					}
					matched[step.Text] = index
				}
				keyword := strings.TrimSpace(feature.FindStep(step.AstNodeIds[0]).Keyword)
				s.Steps = append(s.Steps, Step{keyword, step.Text, step.Type == "Outcome", index})
				if s.Needs |= definitions[index].needs; strings.Contains(step.Text, "the peer") {
					s.Needs |= needsPeer
				}
			}
			switch {
			case !hasTag(pickle, "@"+id):
				return nil, fmt.Errorf("%s: the scenario has no id: tag its feature @%s", s.location, id)
			case len(s.Steps) == 0 || !s.Steps[len(s.Steps)-1].Asserts:
				return nil, fmt.Errorf("%s: the scenario does not end in an assertion", s.location)
			case slices.ContainsFunc(scenarios[first:], func(other *Scenario) bool { return other.Name == s.Name }):
				return nil, fmt.Errorf("%s: two scenarios are named %q", s.location, s.Name)
			}
			scenarios = append(scenarios, s)
		}
	}
	return scenarios, nil
}

func hasTag(pickle *godog.Scenario, name string) bool {
	for _, tag := range pickle.Tags {
		if tag.Name == name {
			return true
		}
	}
	return false
}

func match(text string) (int, error) {
	var found []int
	for i, sentence := range sentences() {
		if sentence.MatchString(text) {
			found = append(found, i)
		}
	}
	if len(found) != 1 {
		return 0, fmt.Errorf("%d definitions match the step %q", len(found), text)
	}
	return found[0], nil
}
