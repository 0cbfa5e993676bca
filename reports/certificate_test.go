package reports_test

import (
	"slices"
	"testing"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/gate"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
)

func TestCertificates(t *testing.T) {
	const label = "core, auto"
	auto := func(requirement string) func(reports.Case) bool { return sample.On("a", "auto", requirement) }
	for name, c := range map[string]struct {
		change        func(*reports.Report)
		label, reason string
	}{
		"all passed": {func(*reports.Report) {}, label, ""},
		"each verdict is named, worst first": {func(r *reports.Report) {
			sample.Spoil(r, reports.Inconclusive, auto("S1"))
			sample.Spoil(r, reports.Blocked, auto("S2"))
			sample.Spoil(r, reports.Fail, auto("S9"))
			sample.Spoil(r, reports.Fail, auto("S3"))
		}, label, "FAIL in S3, S9; BLOCKED in S2; INCONCLUSIVE in S1"},
		"one scenario decides its requirement": {func(r *reports.Report) { r.Results[0].Verdict = reports.Blocked }, label, "BLOCKED in S1"},
		"a forgotten verdict":                  {func(r *reports.Report) { r.Results[0].Verdict = 0 }, label, "FAIL in S1"},
		"a bad run behind a PASS":              {func(r *reports.Report) { r.Results[0].Runs = []reports.Verdict{reports.Fail, reports.Pass} }, label, "FAIL in S1"},
		"another mode or host fails": {func(r *reports.Report) {
			sample.Spoil(r, reports.Fail, sample.On("a", "on_demand", ""))
			sample.Spoil(r, reports.Fail, sample.On("b", "", ""))
		}, label, ""},
		"pairs and stories fail": {func(r *reports.Report) {
			sample.AddPairsAndStories(r)
			sample.Spoil(r, reports.Fail, func(c reports.Case) bool { return c.Kind != reports.KindScenario })
		}, label, ""},
		"what is beside fails or is left out": {func(r *reports.Report) {
			r.Requirements[1].Beside, r.Requirements[2].Beside = true, true
			sample.Spoil(r, reports.Fail, auto("S2"))
			sample.LeaveOut(r, "", auto("S3"))
		}, label, ""},
		"a case does not apply":   {func(r *reports.Report) { sample.LeaveOut(r, "uninstall", auto("S7")) }, "core, auto, without uninstall", ""},
		"a case was not selected": {func(r *reports.Report) { sample.LeaveOut(r, "", auto("S7")) }, label, "scenarios not run in S7"},
		"a requirement is passed over in silence": {func(r *reports.Report) {
			r.Results = slices.DeleteFunc(r.Results, func(result reports.Result) bool { return result.Requirement == "S4" })
		}, label, "scenarios not run in S4"},
		"nothing ran":     {func(r *reports.Report) { r.Results = nil }, label, "not run"},
		"nothing applies": {func(r *reports.Report) { sample.LeaveOut(r, "seed", auto("")) }, "core, auto, without seed", "no scenario applies"},
		"interrupted":     {func(r *reports.Report) { r.Incomplete = "interrupted" }, label, "the run is incomplete"},
		"allowed or known": {func(r *reports.Report) {
			sample.Spoil(r, reports.Blocked, auto("S1"))
			gate.Apply(r, gate.Policy{Allow: []reports.Verdict{reports.Blocked}})
			for _, result := range sample.Spoil(r, reports.Fail, auto("S2")) {
				result.Known = "later"
			}
		}, label, "FAIL in S2; BLOCKED in S1"},
	} {
		t.Run(name, func(t *testing.T) {
			r := sample.Core("a", "b")
			c.change(r)
			all := r.Certify()
			expect.Equal(t, "certificates", len(all), 4)
			expect.Equal(t, "certified", all[0].Certified, c.reason == "")
			expect.Equal(t, "label", all[0].Label, c.label)
			expect.Equal(t, "reason", all[0].Reason, c.reason)
		})
	}
}
