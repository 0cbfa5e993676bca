package compare_test

import (
	"testing"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/compare"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
)

func TestEachChange(t *testing.T) {
	const absent = reports.Verdict(0)
	run := func(verdict reports.Verdict) *reports.Report {
		r := sample.Core("a")
		if r.Results[0].Verdict = verdict; verdict == absent {
			r.Results = r.Results[1:]
		}
		return r
	}
	for _, c := range []struct {
		before, after reports.Verdict
		list          string
		exit          int
	}{
		{reports.Fail, reports.Fail, "", 0},
		{reports.Pass, reports.Inconclusive, "worse", 1},
		{reports.Blocked, reports.Fail, "worse", 1},
		{reports.Fail, reports.Pass, "better", 0},
		{reports.Fail, reports.Blocked, "undecided", 0},
		{absent, reports.Pass, "new", 0},
		{absent, reports.Blocked, "new", 1},
		{reports.Pass, absent, "gone", 1},
		{reports.Fail, absent, "gone", 0},
	} {
		t.Run(c.before.String()+" to "+c.after.String(), func(t *testing.T) {
			diff := compare.Reports(run(c.before), run(c.after))
			listed := ""
			for name, changes := range map[string][]compare.Change{"worse": diff.Worse, "better": diff.Better, "undecided": diff.Undecided, "new": diff.New, "gone": diff.Gone} {
				for range changes {
					listed += name
				}
			}
			expect.Equal(t, "listed as", listed, c.list)
			expect.Equal(t, "exit code", diff.ExitCode(), c.exit)
		})
	}
}
