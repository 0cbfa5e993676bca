// Package cucumber renders a report in Cucumber's JSON format.
package cucumber

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
	"github.com/skillconform/skillconform/reports/view"
)

type heading struct {
	Keyword string `json:"keyword"`
	Name    string `json:"name"`
	// Line is the place in this file's order: readers demand one, and the record has none.
	Line int `json:"line"`
}

type feature struct {
	URI string `json:"uri"`
	ID  string `json:"id"`
	heading
	Description string    `json:"description"`
	Elements    []element `json:"elements"`
}

type element struct {
	ID   string `json:"id"`
	Type string `json:"type"`
	heading
	Tags  []tag  `json:"tags"`
	Steps []step `json:"steps"`
}

type tag struct {
	Name string `json:"name"`
}

type step struct {
	heading
	Result outcome `json:"result"`
}

type outcome struct {
	Status   string        `json:"status"`
	Duration time.Duration `json:"duration,omitempty"`
	Error    string        `json:"error_message,omitempty"`
}

// Render returns cucumber.json: a feature for each requirement, and a scenario for each result.
func Render(r *reports.Report) ([]byte, error) {
	v := &view.View{Report: r}
	features := []feature{}
	for _, same := range group.By(view.Sorted(r), func(result reports.Result) string { return result.Key().Requirement }) {
		requirement := v.Requirement(same[0].Case)
		if same[0].Kind == reports.KindStory {
			requirement = reports.Requirement{ID: "Stories"}
		}
		id := plain.Slug(requirement.ID)
		f := feature{
			URI: "skillconform/" + id + ".feature", ID: id, Description: plain.Block(requirement.Text),
			heading: heading{"Feature", plain.Line(requirement.ID + " " + requirement.Title), 1},
		}
		line := 2
		for _, result := range same {
			scenario := newElement(id, result, line)
			f.Elements, line = append(f.Elements, scenario), line+1+len(scenario.Steps)
		}
		features = append(features, f)
	}
	data, err := json.Marshal(features)
	return append(data, '\n'), err
}

func newElement(featureID string, result reports.Result, line int) element {
	key := result.Key()
	e := element{ID: featureID + ";" + key.ID(), Type: "scenario", heading: heading{"Scenario", plain.Line(key.String()), line}}
	for _, name := range []string{result.Verdict.String(), result.Requirement, result.Profile, result.Mode} {
		if name != "" {
			e.Tags = append(e.Tags, tag{"@" + plain.Line(name)})
		}
	}
	// Readers take a scenario's status from its steps, so one of them must carry the verdict.
	steps := result.Steps
	if result.Verdict != reports.Pass && result.StoppedAt() == "" {
		steps = append(slices.Clone(steps), reports.Step{Text: "the scenario as a whole", Status: reports.StepStopped})
	} else if len(steps) == 0 {
		steps = []reports.Step{{Text: "the scenario as a whole", Status: reports.StepPassed}}
	}
	for i, s := range steps {
		keyword := cmp.Or(strings.TrimSpace(s.Keyword), "*") + " "
		e.Steps = append(e.Steps, step{heading{keyword, plain.Line(s.Text), line + 1 + i}, outcomeOf(s, result)})
	}
	e.Steps[0].Result.Duration = time.Duration(result.DurationMS) * time.Millisecond
	return e
}

func outcomeOf(s reports.Step, result reports.Result) outcome {
	if s.Status != reports.StepStopped {
		return outcome{Status: string(s.Status)}
	}
	status := "pending"
	if result.Verdict == reports.Fail {
		status = "failed"
	}
	return outcome{Status: status, Error: result.Verdict.String() + "\n" + view.Account(result)}
}
