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
	Defects, Scenarios, Sentences, Impostors Score
	Problems                                 []Problem
}

// Score counts those that did as they must, among all that were tried.
type Score struct{ Good, Tried int }

// note counts one defect, scenario, sentence or impostor.
func (f *Findings) note(score *Score, problems ...Problem) {
	if score.Tried++; len(problems) == 0 {
		score.Good++
	}
	f.Problems = append(f.Problems, problems...)
}

// Judge takes the results of the plan's cases, in their order.
func (p *Plan) Judge(results []reports.Result) Findings {
	var f Findings
	proven, objected := map[*steps.Scenario]bool{}, map[int]bool{}
	for _, t := range p.trials {
		f.note(&f.Defects, t.judge(results)...)
		for _, broken := range t.broken {
			for i := broken.start; i < broken.end; i++ {
				scenario := p.Cases[i].Scenario
				if step, stopped := stoppedAtAssertion(scenario, results[i]); stopped {
					proven[scenario] = proven[scenario] || results[i].Verdict == reports.Fail
					objected[step.Definition] = true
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
	if p.whole {
		f.noteSentences(p.wanted, objected)
	}
	for _, a := range p.impostors {
		f.note(&f.Impostors, a.judge(results[a.start:a.end])...)
	}
	return f
}

// noteSentences finds a check that cannot object, which the other steps of its scenarios would hide.
func (f *Findings) noteSentences(scenarios []*steps.Scenario, objected map[int]bool) {
	noted := map[int]bool{}
	for _, scenario := range scenarios {
		for _, step := range scenario.Steps {
			if !step.Asserts || noted[step.Definition] {
				continue
			}
			if noted[step.Definition] = true; objected[step.Definition] {
				f.note(&f.Sentences)
				continue
			}
			f.note(&f.Sentences, Problem{
				Unproven, fmt.Sprintf("no defect is stopped by a step like %q, as in %s", step.Text, scenario.Requirement),
				"add a defect that passes the steps before it, and not this one",
			})
		}
	}
}

// stoppedAtAssertion returns the step that gave FAIL or INCONCLUSIVE, unless the scenario was still being set up.
func stoppedAtAssertion(scenario *steps.Scenario, result reports.Result) (steps.Step, bool) {
	at := slices.IndexFunc(result.Steps, func(step reports.Step) bool { return step.Status == reports.StepStopped })
	if at < 0 || result.Verdict != reports.Fail && result.Verdict != reports.Inconclusive {
		return steps.Step{}, false
	}
	return scenario.Steps[at], scenario.Steps[at].Asserts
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
		{f.Sentences, "asserting sentences stopped a defect"},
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
