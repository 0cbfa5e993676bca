// Package compare tells what changed between two runs.
package compare

import (
	"slices"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/view"
)

// Change is a case whose verdict differs. A zero verdict means that the run has no result for it.
type Change struct {
	reports.Case
	Before reports.Verdict `json:"before,omitempty"`
	After  reports.Verdict `json:"after,omitempty"`
	// Reason is the later run's reason for its verdict, or for leaving the case out.
	Reason string `json:"reason,omitempty"`
}

// Regression tells whether the case got worse, is new and does not pass, or passed and is no longer run.
func (c Change) Regression() bool {
	if c.After == 0 {
		return c.Before == reports.Pass
	}
	return c.After > max(c.Before, reports.Pass)
}

// Diff is all that changed from one run to a later one.
type Diff struct {
	Worse []Change `json:"worse,omitempty"`
	// Better holds the cases that now pass.
	Better []Change `json:"better,omitempty"`
	// Undecided holds the cases with a milder verdict that is still no PASS, such as
	// a FAIL that became BLOCKED. Nothing was shown to be mended.
	Undecided []Change `json:"undecided,omitempty"`
	New       []Change `json:"new,omitempty"`
	Gone      []Change `json:"gone,omitempty"`
	Unchanged int      `json:"unchanged"`
	// SuiteChanged is set where the two runs used different scenarios.
	SuiteChanged bool `json:"suite_changed"`
}

// Reports compares a run with an earlier one.
func Reports(before, after *reports.Report) Diff {
	diff := Diff{SuiteChanged: before.Kit.SuiteDigest != after.Kit.SuiteDigest}
	earlier := map[reports.Key]reports.Verdict{}
	for _, result := range before.Results {
		earlier[result.Key()] = result.Verdict
	}
	for _, result := range view.Sorted(after) {
		diff.add(Change{result.Case, earlier[result.Key()], result.Verdict, result.Reason})
		delete(earlier, result.Key())
	}
	whyNot := map[reports.Key]string{}
	for _, left := range after.NotRun {
		whyNot[left.Key()] = left.Reason
	}
	for _, result := range view.Sorted(before) {
		if _, gone := earlier[result.Key()]; gone {
			diff.add(Change{Case: result.Case, Before: result.Verdict, Reason: whyNot[result.Key()]})
		}
	}
	return diff
}

func (d *Diff) add(c Change) {
	switch {
	case c.Before == c.After:
		d.Unchanged++
	case c.Before == 0:
		d.New = append(d.New, c)
	case c.After == 0:
		d.Gone = append(d.Gone, c)
	case c.After > c.Before:
		d.Worse = append(d.Worse, c)
	case c.After == reports.Pass:
		d.Better = append(d.Better, c)
	default:
		d.Undecided = append(d.Undecided, c)
	}
}

// Regressions lists the changes that make the later run a regression.
func (d Diff) Regressions() []Change {
	return slices.DeleteFunc(slices.Concat(d.Worse, d.New, d.Gone), func(c Change) bool { return !c.Regression() })
}

// ExitCode is 1 on a regression, else 0.
func (d Diff) ExitCode() int {
	if len(d.Regressions()) > 0 {
		return reports.ExitFailed
	}
	return reports.ExitPassed
}
