// Package suite loads all that the kit can run, and ties it to the specification.
package suite

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/skillconform/skillconform/docs"
	"github.com/skillconform/skillconform/features"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/scripts"
	"github.com/skillconform/skillconform/steps"
	"github.com/skillconform/skillconform/steps/story"
)

// Suite is the requirements, in the order of the specification, and what tests them.
type Suite struct {
	Requirements []reports.Requirement
	Scenarios    []*steps.Scenario
	Stories      []*story.Story
	// Digest changes with any feature or script, and with the specification.
	Digest string
}

// Embedded is the suite that the kit was built with.
var Embedded = sync.OnceValues(func() (*Suite, error) { return Load(docs.Spec, features.Files, scripts.Files) })

// Load fails unless every requirement has a scenario, and every scenario and story a requirement.
func Load(spec string, featureFiles, scriptFiles fs.FS) (*Suite, error) {
	s := &Suite{Requirements: requirements(spec)}
	scenarios, scenarioErr := steps.Load(featureFiles)
	stories, storyErr := story.Load(scriptFiles)
	digest, digestErr := digestOf(spec, featureFiles, scriptFiles)
	if err := errors.Join(scenarioErr, storyErr, digestErr); err != nil {
		return nil, err
	}
	s.Stories, s.Digest = stories, digest
	for i := range s.Requirements {
		r := &s.Requirements[i]
		for _, scenario := range scenarios {
			if scenario.Requirement == r.ID && scenario.Profile == r.Profile {
				s.Scenarios = append(s.Scenarios, scenario)
				r.Title, r.Beside = scenario.Title, scenario.Needs.Has(steps.NeedsModel)
			}
		}
		if r.Title == "" {
			return nil, fmt.Errorf("%s has no scenario: add features/%s/%[1]s.feature", r.ID, r.Profile)
		}
	}
	for _, scenario := range scenarios {
		if !slices.Contains(s.Scenarios, scenario) {
			return nil, fmt.Errorf("the specification has no %s in the profile %s", scenario.Requirement, scenario.Profile)
		}
	}
	for _, story := range stories {
		for _, id := range story.Requirements {
			if _, ok := s.Requirement(id); !ok {
				return nil, fmt.Errorf("the story %q names %s, which the specification does not have", story.Name, id)
			}
		}
	}
	return s, nil
}

// Requirement finds one by its id.
func (s *Suite) Requirement(id string) (reports.Requirement, bool) {
	at := slices.IndexFunc(s.Requirements, func(r reports.Requirement) bool { return r.ID == id })
	if at < 0 {
		return reports.Requirement{}, false
	}
	return s.Requirements[at], true
}

// Cases names each scenario and story once, for any host.
func (s *Suite) Cases() []reports.Case {
	var cases []reports.Case
	for _, scenario := range s.Scenarios {
		c := reports.Case{Kind: reports.KindScenario, Requirement: scenario.Requirement, Scenario: scenario.Name}
		if cases = append(cases, c); scenario.Pair {
			c.Kind = reports.KindPair
			cases = append(cases, c)
		}
	}
	for _, story := range s.Stories {
		cases = append(cases, reports.Case{Kind: reports.KindStory, Requirement: story.Requirements[0], Scenario: story.Name})
	}
	return cases
}

var (
	profileHeading = regexp.MustCompile("^## Profile `(\\w+)`")
	tableRow       = regexp.MustCompile(`^\| (Id|[A-Z]\d+) \| (.+) \|`)
)

// requirements reads the tables of the specification. Each row continues the sentence that the table's head begins.
func requirements(spec string) []reports.Requirement {
	var found []reports.Requirement
	var profile, lead string
	for line := range strings.Lines(spec) {
		if heading := profileHeading.FindStringSubmatch(line); heading != nil {
			profile = heading[1]
		} else if row := tableRow.FindStringSubmatch(line); row != nil && row[1] == "Id" {
			lead = strings.TrimSuffix(row[2], "…")
		} else if row != nil {
			found = append(found, reports.Requirement{ID: row[1], Profile: profile, Text: lead + " " + row[2] + "."})
		}
	}
	return found
}

func digestOf(spec string, trees ...fs.FS) (string, error) {
	hash := sha256.New()
	fmt.Fprint(hash, spec)
	for _, tree := range trees {
		if err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := fs.ReadFile(tree, path)
			fmt.Fprintf(hash, "\x00%s\x00%s", path, text)
			return err
		}); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
