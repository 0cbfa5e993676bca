package selftest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps/suite"
)

func hookHost() *hostfile.Host {
	return &hostfile.Host{Name: "suspect", Timeout: time.Minute, Modes: map[driver.Mode]hostfile.Wiring{driver.Auto: {Driver: driver.Hook}}}
}

func planOf(t *testing.T, defects []Defect, impostors []Impostor, s Selection) (*Plan, error) {
	t.Helper()
	all, err := suite.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	return NewPlan(all, defects, impostors, s)
}

// problemsWhen gives each case of a requirement one verdict, decided at its last step. The other cases pass.
func problemsWhen(plan *Plan, requirement string, verdict reports.Verdict) (kinds []Kind) {
	var results []reports.Result
	for _, c := range plan.Cases {
		result := reports.Result{Case: c.ID(), Verdict: reports.Pass, Steps: make([]reports.Step, len(c.Scenario.Steps))}
		if c.Scenario.Requirement == requirement {
			result.Verdict, result.Steps[len(result.Steps)-1].Status = verdict, reports.StepStopped
		}
		results = append(results, result)
	}
	for _, problem := range plan.Judge(results).Problems {
		kinds = append(kinds, problem.Kind)
	}
	return slices.Compact(kinds)
}

func TestOnlyAFailCatches(t *testing.T) {
	defectPlan, defectErr := planOf(t, []Defect{{Host: hookHost(), Mode: driver.Auto, Breaks: []string{"J2"}, Control: "P3"}}, nil, Selection{Only: []string{"J2"}})
	impostorPlan, impostorErr := planOf(t, nil, []Impostor{{Name: "i", Host: hookHost()}}, Selection{Profiles: []string{"core"}, Names: []string{"i"}})
	if defectErr != nil || impostorErr != nil {
		t.Fatal(defectErr, impostorErr)
	}
	for _, verdict := range reports.WorstFirst() {
		wantOfDefect, wantOfImpostor := []Kind{Survived, Unproven}, []Kind{Undetected}
		if verdict == reports.Fail {
			wantOfDefect, wantOfImpostor = nil, nil
		}
		if got := problemsWhen(defectPlan, "J2", verdict); !slices.Equal(got, wantOfDefect) {
			t.Errorf("a defect with %s: got %v, want %v", verdict, got, wantOfDefect)
		}
		if got := problemsWhen(impostorPlan, "J2", verdict); !slices.Equal(got, wantOfImpostor) {
			t.Errorf("an impostor with %s: got %v, want %v", verdict, got, wantOfImpostor)
		}
	}
}

func TestAWholeSelfTestWantsEverySentenceToObject(t *testing.T) {
	plan, err := planOf(t, []Defect{{Host: hookHost(), Mode: driver.Auto, Breaks: []string{"D3"}, Control: "P3"}}, nil, Selection{})
	if err != nil {
		t.Fatal(err)
	}
	var results []reports.Result
	for _, c := range plan.Cases {
		result := reports.Result{Verdict: reports.Fail, Steps: make([]reports.Step, len(c.Scenario.Steps))}
		result.Steps[len(result.Steps)-1].Status = reports.StepStopped
		results = append(results, result)
	}
	// Both scenarios of D3 end in one sentence, and have another before it.
	findings := plan.Judge(results)
	if findings.Sentences.Good != 1 || !strings.Contains(findings.String(), `no defect is stopped by a step like "the host refuses`) {
		t.Errorf("got %+v in:\n%s", findings.Sentences, findings)
	}
}

func TestAnImpostorProvesNoScenario(t *testing.T) {
	plan, err := planOf(t, nil, []Impostor{{Host: hookHost()}}, Selection{Profiles: []string{"core"}})
	if err != nil {
		t.Fatal(err)
	}
	if findings := plan.Judge(slices.Repeat([]reports.Result{{Verdict: reports.Fail}}, len(plan.Cases))); findings.Scenarios.Good != 0 || findings.Scenarios.Tried == 0 {
		t.Errorf("got %+v, want none of the scenarios proven", findings.Scenarios)
	}
}

func TestAControlKeepsTheFullTimeout(t *testing.T) {
	hanging := Defect{Host: hookHost(), Mode: driver.Auto, Breaks: []string{"J2"}, Control: "P3", Patience: time.Second}
	plan, err := planOf(t, []Defect{hanging}, nil, Selection{Only: []string{"J2"}})
	if err != nil {
		t.Fatal(err)
	}
	if broken, control := plan.Cases[0].Host.Timeout, plan.Cases[len(plan.Cases)-1].Host.Timeout; broken != time.Second || control != time.Minute {
		t.Errorf("the timeouts are %s and %s, want 1s and 1m", broken, control)
	}
}

func TestADefectMustBeTriable(t *testing.T) {
	for name, d := range map[string]Defect{
		"it breaks nothing":          {Control: "P3"},
		"it breaks an unknown id":    {Breaks: []string{"J2", "J99"}, Control: "P3"},
		"it has no control":          {Breaks: []string{"J2"}},
		"its control does not apply": {Breaks: []string{"J2"}, Control: "I7"},
	} {
		d.Host, d.Mode = hookHost(), driver.Auto
		if _, err := planOf(t, []Defect{d}, nil, Selection{}); err == nil {
			t.Errorf("a defect is accepted although %s", name)
		}
	}
}
