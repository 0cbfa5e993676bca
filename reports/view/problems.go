package view

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
)

// Problem is one scenario that went wrong in one way, on any number of hosts and modes.
type Problem struct {
	// Result is the first of Results, and stands for them all.
	reports.Result
	Results []reports.Result
	Where   string
	// Excused is set where the baseline or --allow let the verdict through.
	Excused bool

	cause string
}

// Facts lists what there is to say about a result besides its verdict, evidence and command.
func Facts(r reports.Result) []Fact {
	facts := []Fact{{"step", r.StoppedAt()}, {"reason", r.Reason}, {"want", r.Want}, {"got", r.Got}, {"unblock", r.Unblock}}
	if len(r.Runs) > 1 {
		var runs reports.Tally
		for _, verdict := range r.Runs {
			runs.Add(verdict)
		}
		label := "runs"
		if r.Flaky() {
			label = "flaky"
		}
		facts = append(facts, Fact{label, fmt.Sprintf("%s in %d runs", runs, len(r.Runs))})
	}
	if r.Direct != 0 {
		facts = append(facts, Fact{"direct", r.Direct.String() + " with no model in the loop"})
	}
	facts = append(facts, Fact{"known", r.Known})
	return group.Where(facts, func(fact Fact) bool { return fact.Text != "" })
}

// Account is the Facts of a result and its command as inert plain text.
func Account(r reports.Result) string {
	var lines []string
	for _, fact := range Facts(r) {
		lines = append(lines, fact.Label+": "+fact.Text)
	}
	if r.Repeat != "" {
		lines = append(lines, "repeat: "+r.Repeat)
	}
	return plain.Log(plain.Block(strings.Join(lines, "\n")))
}

// Remarks are the words that qualify the verdict: "flaky", "direct: PASS", "known" or "allowed".
func (p Problem) Remarks() string {
	words := remarks(p.Results)
	if p.Excused && p.Known == "" {
		words = append(words, "allowed")
	}
	return strings.Join(words, ", ")
}

func remarks(results []reports.Result) []string {
	var words []string
	if slices.ContainsFunc(results, reports.Result.Flaky) {
		words = append(words, "flaky")
	}
	var direct reports.Tally
	for _, result := range results {
		direct.Add(cmp.Or(result.Direct, result.Verdict))
	}
	modelled := slices.ContainsFunc(results, func(r reports.Result) bool { return r.Direct != 0 })
	if modelled && direct.Worst() != reports.Count(results).Worst() {
		words = append(words, "direct: "+direct.Worst().String())
	}
	open := group.Where(results, func(r reports.Result) bool { return r.Verdict != reports.Pass })
	if len(open) > 0 && !slices.ContainsFunc(open, func(r reports.Result) bool { return r.Known == "" }) {
		words = append(words, "known")
	}
	return words
}

// problems puts first what fails the gate, and within that the worst. A PASS is
// listed too where the direct call did not pass, since a model then hid something.
func (v *View) problems() []Problem {
	type symptom struct {
		kind                                  reports.Kind
		title, step, cause, want, got, excuse string
		direct                                reports.Verdict
		flaky                                 bool
	}
	wrong := group.Where(v.Results, func(r reports.Result) bool { return max(r.Verdict, r.Direct) != reports.Pass })
	mask := newMask(v.Report.Hosts)
	cause := func(r reports.Result) string { return r.Verdict.String() + mask(r.Reason) }
	var problems []Problem
	for _, same := range group.By(wrong, func(r reports.Result) symptom {
		return symptom{r.Kind, r.Key().Title(), r.StoppedAt(), cause(r), mask(r.Want), mask(r.Got), r.Known, r.Direct, r.Flaky()}
	}) {
		where := Where(group.Keys(same, reports.Result.Key), len(v.Report.Hosts))
		problems = append(problems, Problem{same[0], same, where, v.Report.Gate.Excuses(same[0]), cause(same[0])})
	}
	urgency := func(p Problem) int {
		if p.Excused {
			return int(p.Verdict) - int(reports.Fail)
		}
		return int(p.Verdict)
	}
	slices.SortStableFunc(problems, func(a, b Problem) int { return urgency(b) - urgency(a) })
	return problems
}

// incidental matches what differs between two runs of one failure: canaries (zq…), ids, ports, times and scratch folders.
// Numbers of up to three digits are kept, since counts and statuses tell failures apart.
var incidental = regexp.MustCompile(`[\w-]*[0-9a-f]{8}[\w-]*|\w*\d{4}\w*|\b[\d.]+m?s\b|\bzq[a-z2-7]{14}\b`)

// newMask returns a function that blanks out of a text what is incidental, and the names of hosts and modes.
func newMask(hosts []reports.Host) func(string) string {
	var names []string
	for _, host := range hosts {
		names = append(names, host.Name)
		for _, mode := range host.Modes {
			names = append(names, mode.Name)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return len(b) - len(a) }) // one name may start another
	var pairs []string
	for _, name := range names {
		pairs = append(pairs, name, "\x00")
	}
	blank := strings.NewReplacer(pairs...)
	return func(text string) string { return blank.Replace(incidental.ReplaceAllString(text, "\x00")) }
}

// Split picks at most limit problems to show in full, and returns the rest apart. It takes
// one of each cause before a second of any, so that a common cause cannot bury a rare one.
func (v *View) Split(limit int) (full, rest []Problem) {
	type ranked struct{ position, repeat int }
	var ranks []ranked
	seen := map[string]int{}
	for i, problem := range v.Problems {
		rank := ranked{i, seen[problem.cause]}
		if problem.Excused {
			rank.repeat += len(v.Problems)
		}
		ranks = append(ranks, rank)
		seen[problem.cause]++
	}
	slices.SortStableFunc(ranks, func(a, b ranked) int { return a.repeat - b.repeat })
	chosen := map[int]bool{}
	for _, rank := range ranks[:min(limit, len(ranks))] {
		chosen[rank.position] = true
	}
	for i, problem := range v.Problems {
		if chosen[i] {
			full = append(full, problem)
		} else {
			rest = append(rest, problem)
		}
	}
	return full, rest
}
