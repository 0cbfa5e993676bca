// Package gate turns the record of a run into an exit code.
package gate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/plain"
)

// Policy says what a run may get away with. The zero value demands that everything passes.
type Policy struct {
	Allow    []reports.Verdict
	Baseline *Baseline
	Suite    Suite
}

// ParseAllow reads the values of --allow.
func ParseAllow(names []string) ([]reports.Verdict, error) {
	var allowed []reports.Verdict
	for _, name := range strings.FieldsFunc(strings.Join(names, ","), func(r rune) bool { return r == ',' || r == ' ' }) {
		verdict, err := reports.ParseVerdict(name)
		if err != nil || !allowable(verdict) {
			return nil, fmt.Errorf("--allow takes inconclusive and blocked, not %q; a known FAIL belongs in a baseline", name)
		}
		allowed = append(allowed, verdict)
	}
	return allowed, nil
}

func allowable(v reports.Verdict) bool { return v == reports.Inconclusive || v == reports.Blocked }

// Apply judges the run, records the outcome in the report, and returns the exit code.
func Apply(r *reports.Report, policy Policy) int {
	gate := &reports.Gate{}
	for _, verdict := range reports.WorstFirst() {
		if allowable(verdict) && slices.Contains(policy.Allow, verdict) {
			gate.Allowed = append(gate.Allowed, verdict)
		}
	}
	for i := range r.Results {
		r.Results[i].Known = ""
	}
	if policy.Baseline != nil {
		gate.Baseline = filepath.Base(policy.Baseline.path)
		gate.Stale = policy.Baseline.mark(r, policy.Suite)
	}
	gate.ExitCode, gate.Reason = decide(r, gate)
	r.Gate = gate
	return gate.ExitCode
}

func decide(r *reports.Report, gate *reports.Gate) (int, string) {
	if r.Incomplete != "" {
		return reports.ExitUnusable, "the run is incomplete: " + r.Incomplete
	}
	if len(r.Results) == 0 {
		return reports.ExitUnusable, "no scenario was run"
	}
	var open, known, allowed reports.Tally
	for _, result := range r.Results {
		switch {
		case result.Verdict == reports.Pass:
		case result.Known != "":
			known.Add(result.Verdict)
		case gate.Excuses(result):
			allowed.Add(result.Verdict)
		default:
			open.Add(result.Verdict)
		}
	}
	unexpected, stale := "", ""
	if gate.Baseline != "" {
		unexpected = " not in the baseline"
	}
	if len(gate.Stale) > 0 {
		stale = "the baseline is out of date in " + plain.Count(len(gate.Stale), "place")
	}
	reason := plain.Join("; ", clause(open, unexpected), stale, clause(known, " known from the baseline"), clause(allowed, " allowed"))
	switch {
	case open.Worst() == reports.Fail || stale != "":
		return reports.ExitFailed, reason
	case open.Total() > 0:
		return reports.ExitUndecided, reason
	case reason == "":
		return reports.ExitPassed, "everything that ran passed"
	default:
		return reports.ExitPassed, reason
	}
}

func clause(tally reports.Tally, ending string) string {
	if tally.Total() == 0 {
		return ""
	}
	return tally.String() + ending
}
