// Package view arranges a report for people: what the terminal, Markdown and
// HTML all show, worked out once. Its texts are raw, and each renderer escapes them.
package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
)

// SimulationNote goes wherever a simulated host is shown.
const SimulationNote = "A simulation is the reference library set up like the product of that name. Its results say nothing about the product."

// View is a report arranged for reading. It does not depend on the order in which results arrived.
type View struct {
	Report    *reports.Report
	Results   []reports.Result
	Tally     reports.Tally
	Standings []Standing
	Problems  []Problem
	Grid      []Section
	Matrix    []MatrixRow
	Stories   []reports.Result
	Omissions []Omission
}

// Of arranges a report.
func Of(r *reports.Report) *View {
	v := &View{Report: r, Results: Sorted(r), Tally: reports.Count(r.Results)}
	v.Standings, v.Problems, v.Grid, v.Matrix = standings(r), v.problems(), v.grid(), v.matrix()
	v.Stories, v.Omissions = v.ofKind(reports.KindStory), omissions(r)
	return v
}

func (v *View) ofKind(kind reports.Kind) []reports.Result {
	return group.Where(v.Results, func(result reports.Result) bool { return result.Kind == kind })
}

// Sorted returns the results in the order of the specification, then pairs, then stories.
func Sorted(r *reports.Report) []reports.Result {
	order := caseOrder(r)
	return slices.SortedFunc(slices.Values(r.Results), func(a, b reports.Result) int { return order(a.Case, b.Case) })
}

func caseOrder(r *reports.Report) func(a, b reports.Case) int {
	kinds := map[reports.Kind]int{reports.KindPair: 1, reports.KindStory: 2}
	hosts := map[string]int{}
	for i, host := range r.Hosts {
		hosts[host.Name] = i
	}
	return func(a, b reports.Case) int {
		return cmp.Or(kinds[a.Kind]-kinds[b.Kind], r.CompareRequirements(a.Requirement, b.Requirement),
			strings.Compare(a.Scenario, b.Scenario), hosts[a.Key().Peer]-hosts[b.Key().Peer], hosts[a.Host]-hosts[b.Host],
			strings.Compare(a.Mode, b.Mode))
	}
}

// Simulated tells whether any host is a simulation.
func (v *View) Simulated() bool {
	return slices.ContainsFunc(v.Report.Hosts, func(host reports.Host) bool { return host.Simulated })
}

// Outcome is the gate's decision in a sentence, or "" if the run was not gated.
func (v *View) Outcome() string {
	if v.Report.Gate == nil {
		return ""
	}
	return fmt.Sprintf("Exit %d: %s", v.Report.Gate.ExitCode, v.Report.Gate.Reason)
}

// Stale lists the baseline's stale entries, each after its file and line.
func (v *View) Stale() []string {
	if v.Report.Gate == nil {
		return nil
	}
	var lines []string
	for _, entry := range v.Report.Gate.Stale {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", v.Report.Gate.Baseline, entry.Line, entry.Message))
	}
	return lines
}

// Duration is how long the run took, to a tenth of a second.
func (v *View) Duration() time.Duration {
	return (time.Duration(v.Report.DurationMS) * time.Millisecond).Round(100 * time.Millisecond)
}

// Fact is a labelled text.
type Fact struct{ Label, Text string }

// Setting says when, where and with what the run took place.
func (v *View) Setting() []Fact {
	r, env := v.Report, v.Report.Environment
	return []Fact{
		{"Started", r.StartedAt.UTC().Format("2006-01-02 15:04 UTC")},
		{"Took", v.Duration().String()},
		{"Catalogue", r.Catalog},
		{"Model", r.Model},
		{"Kit", "skillconform " + r.Kit.Version},
		{"Suite", r.Kit.SuiteDigest},
		{"Machine", fmt.Sprintf("%s/%s, %s, %s", env.OS, env.Arch, plain.Count(env.CPUs, "CPU"), env.Go)},
	}
}

// Where words the hosts and modes of cases: "raven, hermes (auto); workbuddy (on_demand)".
func Where(keys []reports.Key, hosts int) string {
	type subject struct{ name, modes string }
	var subjects []subject
	for _, same := range group.By(keys, reports.Key.Subject) {
		modes := group.Keys(same, func(key reports.Key) string { return key.Mode })
		subjects = append(subjects, subject{same[0].Subject(), plain.Join(", ", modes...)})
	}
	var parts []string
	for _, alike := range group.By(subjects, func(s subject) string { return s.modes }) {
		part := plain.List(group.Keys(alike, func(s subject) string { return s.name }), 6)
		if len(alike) == hosts && hosts > 2 && keys[0].Peer == "" {
			part = fmt.Sprintf("all %d hosts", hosts)
		}
		if alike[0].modes != "" {
			part += " (" + alike[0].modes + ")"
		}
		parts = append(parts, part)
	}
	return plain.Join("; ", parts...)
}
