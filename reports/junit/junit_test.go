package junit_test

import (
	"encoding/xml"
	"testing"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/gate"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
	"github.com/skillconform/skillconform/reports/junit"
)

// read counts a file as a CI system does: by the elements in its cases, where none means passed.
func read(t *testing.T, r *reports.Report) (passed, failures, errors, skipped int) {
	t.Helper()
	data, err := junit.Render(r)
	expect.NoError(t, err)
	expect.Lacks(t, string(data), "<img", "\u009b", "\u202e")
	var file struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Notes []struct{ XMLName xml.Name } `xml:",any"`
		} `xml:"testsuite>testcase"`
	}
	expect.NoError(t, xml.Unmarshal(data, &file))
	count := map[string]int{}
	for _, c := range file.Cases {
		if len(c.Notes) == 0 {
			passed++
		} else {
			count[c.Notes[0].XMLName.Local]++
		}
	}
	expect.Equal(t, "tests", file.Tests, len(file.Cases))
	expect.Equal(t, "failures", file.Failures, count["failure"])
	return passed, count["failure"], count["error"], count["skipped"]
}

func TestOnlyAPassReadsAsPassed(t *testing.T) {
	mixed := func(allow ...reports.Verdict) *reports.Report {
		r := sample.Core("a")
		sample.LeaveOut(r, "uninstall", sample.On("", "", "S7"))
		r.Results[0].Verdict, r.Results[1].Verdict, r.Results[2].Verdict = reports.Fail, reports.Blocked, reports.Inconclusive
		gate.Apply(r, gate.Policy{Allow: allow})
		return r
	}
	for name, c := range map[string]struct {
		report *reports.Report
		want   [4]int
	}{
		"strict":                         {mixed(), [4]int{41, 1, 2, 4}},
		"allowed":                        {mixed(reports.Blocked), [4]int{41, 1, 1, 5}},
		"no results":                     {sample.Core(), [4]int{0, 0, 1, 0}},
		"known, with a stale entry also": {sample.Poisoned(), [4]int{113, 1, 0, 7}},
	} {
		passed, failures, errors, skipped := read(t, c.report)
		expect.Equal(t, name, [4]int{passed, failures, errors, skipped}, c.want)
	}
}
