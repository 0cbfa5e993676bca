package selftest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps"
)

// Kind is a way in which the self-test fails.
type Kind string

// The kinds of problem.
const (
	Survived   Kind = "SURVIVED"
	Overbroad  Kind = "CONTROL"
	Unproven   Kind = "UNPROVEN"
	Undetected Kind = "UNDETECTED"
)

// Problem is one reason why the self-test fails.
type Problem struct {
	Kind Kind
	Text string
	// Next is a command that shows more, or what to do.
	Next string
}

// Findings are what a self-test showed.
type Findings struct {
	Defects, Scenarios, Impostors Score
	Problems                      []Problem
}

// Score counts those that did as they must, among all that were tried.
type Score struct{ Good, Tried int }

// note counts one defect, scenario or impostor.
func (f *Findings) note(score *Score, problems ...Problem) {
	if score.Tried++; len(problems) == 0 {
		score.Good++
	}
	f.Problems = append(f.Problems, problems...)
}

// Judge takes the results of the plan's cases, in their order.
func (p *Plan) Judge(results []reports.Result) Findings {
	var f Findings
	proven := map[*steps.Scenario]bool{}
	for _, t := range p.trials {
		f.note(&f.Defects, t.judge(results)...)
		for _, broken := range t.broken {
			for i := broken.start; i < broken.end; i++ {
				if scenario := p.Cases[i].Scenario; failedAtAssertion(scenario, results[i]) {
					proven[scenario] = true
				}
			}
		}
	}
	for _, scenario := range p.wanted {
		if proven[scenario] {
			f.note(&f.Scenarios)
			continue
		}
		f.note(&f.Scenarios, Problem{
			Unproven, fmt.Sprintf("no defect fails %s %q at an asserting step", scenario.Requirement, scenario.Name),
			"add a defect that breaks it, or tighten the scenario",
		})
	}
	for _, a := range p.impostors {
		f.note(&f.Impostors, a.judge(results[a.start:a.end])...)
	}
	return f
}

// failedAtAssertion is false of a scenario that failed while it was still being set up.
func failedAtAssertion(scenario *steps.Scenario, result reports.Result) bool {
	stopped := slices.IndexFunc(result.Steps, func(step reports.Step) bool { return step.Status == reports.StepStopped })
	return result.Verdict == reports.Fail && stopped >= 0 && scenario.Steps[stopped].Asserts
}

func (t trial) judge(results []reports.Result) (problems []Problem) {
	for i, id := range t.Breaks {
		own := results[t.broken[i].start:t.broken[i].end]
		if tally := reports.Count(own); tally[reports.Fail] == 0 {
			problems = append(problems, Problem{Survived, fmt.Sprintf("%s, which %s, must fail %s, but got %s", t.Name, t.Summary, id, tally), own[0].Repeat})
		}
	}
	for _, result := range results[t.control.start:t.control.end] {
		if result.Verdict != reports.Pass {
			problems = append(problems, Problem{Overbroad, fmt.Sprintf("%s must pass its control %s, but %q got %s: %s",
				t.Name, t.Control, result.Scenario, result.Verdict, result.Reason), result.Repeat})
		}
	}
	return problems
}

// judge wants a FAIL behind each withheld certificate, so that a case which could not run proves nothing.
func (a audition) judge(results []reports.Result) (problems []Problem) {
	report := reports.Report{Requirements: a.plan.Requirements, Hosts: a.plan.Hosts, NotRun: a.plan.NotRun, Results: results}
	for _, c := range report.Certify() {
		if c.Certified || c.Worst() != reports.Fail {
			problems = append(problems, Problem{Undetected, fmt.Sprintf("a host that %s fails nothing in %s", a.Summary, c.Label),
				strings.Join(slices.Concat([]string{"skillconform", "run"}, a.Host.Flags, []string{"--mode", c.Mode, "--profile", c.Profile}), " ")})
		}
	}
	for _, result := range results {
		if a.Useless && result.Verdict == reports.Pass {
			problems = append(problems, Problem{Undetected, fmt.Sprintf("a host that %s passes %s", a.Summary, result.Key()), result.Repeat})
		}
	}
	return problems
}

// Passed tells whether the suite stood the test.
func (f Findings) Passed() bool { return len(f.Problems) == 0 }

// String has the problems first and the outcome last.
func (f Findings) String() string {
	var text strings.Builder
	for _, p := range f.Problems {
		fmt.Fprintf(&text, "%-10s  %s\n%10s  %s\n\n", p.Kind, p.Text, "", p.Next)
	}
	for _, line := range []struct {
		Score
		what string
	}{
		{f.Defects, "defects failed what they must and passed their control"},
		{f.Scenarios, "scenarios were failed by a defect at an asserting step"},
		{f.Impostors, "impostors were found out"},
	} {
		if line.Tried > 0 {
			fmt.Fprintf(&text, "%d of %d %s\n", line.Good, line.Tried, line.what)
		}
	}
	if f.Passed() {
		return text.String() + "The self-test passed.\n"
	}
	return text.String() + "The self-test FAILED.\n"
}
