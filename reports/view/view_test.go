package view_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/gate"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
	"github.com/skillconform/skillconform/reports/view"
)

func TestLikeFailuresAreOneProblem(t *testing.T) {
	r := sample.Core("a-host", "b-host", "c-host")
	failures := sample.Spoil(r, reports.Fail, func(c reports.Case) bool { return c.Requirement == "S1" && c.Scenario == "With a flat bundle" })
	for i, failure := range failures {
		failure.Reason = failure.Host + " answered HTTP 500"
		failure.Got = fmt.Sprintf("zqmn3k7wpx2yrt4%c from port 4100%d after 1.%ds", 'a'+i, i, i)
	}
	problems := view.Of(r).Problems
	expect.Equal(t, "problems", len(problems), 1)
	expect.Equal(t, "where", problems[0].Where, "all 3 hosts (auto, on_demand)")

	failures[5].Reason = "c-host answered HTTP 404"
	problems = view.Of(r).Problems
	expect.Equal(t, "problems", len(problems), 2)
	expect.Equal(t, "where", problems[0].Where, "a-host, b-host (auto, on_demand); c-host (auto)")
}

func TestACommonCauseDoesNotBuryARareOne(t *testing.T) {
	r := sample.Core("a")
	failures := sample.Spoil(r, reports.Fail, sample.On("", "", ""))
	failures[len(failures)-1].Reason = "rare"
	full, rest := view.Of(r).Split(2)
	expect.Equal(t, "second problem", full[1].Reason, "rare")
	expect.Equal(t, "the rest", len(rest), len(failures)/2-1)
}

func TestWhatFailsTheGateComesFirst(t *testing.T) {
	r := sample.Core("a")
	r.Results[0].Verdict, r.Results[len(r.Results)-1].Verdict = reports.Blocked, reports.Inconclusive
	r.Results[2].Direct = reports.Fail
	gate.Apply(r, gate.Policy{Allow: []reports.Verdict{reports.Blocked}})
	var got []string
	for _, problem := range view.Of(r).Problems {
		got = append(got, problem.Verdict.String()+" "+problem.Remarks())
	}
	if want := []string{"INCONCLUSIVE ", "PASS direct: FAIL", "BLOCKED allowed"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCells(t *testing.T) {
	r := sample.Core("a", "b")
	sample.Spoil(r, reports.Fail, sample.On("a", "", "S2"))
	sample.Spoil(r, reports.Fail, sample.On("a", "auto", "S3"))[0].Runs = []reports.Verdict{reports.Pass, reports.Fail}
	sample.Spoil(r, reports.Inconclusive, sample.On("a", "", "S4"))
	sample.LeaveOut(r, "", sample.On("a", "auto", "S5"))
	sample.LeaveOut(r, "update", func(c reports.Case) bool { return c.Requirement == "S6" && c.Scenario == "After a restart" })
	sample.LeaveOut(r, "uninstall", sample.On("a", "", "S7"))
	sample.AddPairsAndStories(r)
	sample.Spoil(r, reports.Fail, func(c reports.Case) bool { return c.Peer == "b" && c.Requirement == "S4" })
	v := view.Of(r)
	for i, want := range []string{"PASS", "FAIL", "FAIL (auto, flaky)", "INCONCLUSIVE (direct: PASS)", "PASS (on_demand only)", "PASS (partial)", "-"} {
		row := v.Grid[0].Rows[i]
		expect.Equal(t, row.ID, row.Cells[0].String(), want)
	}
	expect.Equal(t, "b writes, a reads", v.Matrix[1].Cells[0].String(), "FAIL (S4)")
	expect.Equal(t, "a writes, b reads", v.Matrix[0].Cells[1].String(), "PASS")
}
