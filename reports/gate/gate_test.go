package gate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/gate"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
)

func TestExitCodes(t *testing.T) {
	for _, c := range []struct {
		verdicts []reports.Verdict
		allow    string
		want     int
	}{
		{nil, "", 0},
		{[]reports.Verdict{reports.Fail, reports.Blocked}, "", 1},
		{[]reports.Verdict{reports.Fail}, "inconclusive,blocked", 1},
		{[]reports.Verdict{reports.Inconclusive}, "", 3},
		{[]reports.Verdict{reports.Inconclusive, reports.Blocked}, "blocked", 3},
		{[]reports.Verdict{reports.Inconclusive, reports.Blocked}, "Inconclusive, BLOCKED", 0},
		{[]reports.Verdict{0}, "inconclusive,blocked", 1},
	} {
		r := sample.Core("a")
		for i, verdict := range c.verdicts {
			r.Results[i].Verdict = verdict
		}
		allow, err := gate.ParseAllow([]string{c.allow})
		expect.NoError(t, err)
		if got := gate.Apply(r, gate.Policy{Allow: allow}); got != c.want || r.Gate.ExitCode != c.want {
			t.Errorf("%v with --allow %q: got %d (%+v), want %d", c.verdicts, c.allow, got, r.Gate, c.want)
		}
	}
}

func TestAFailCannotBeAllowed(t *testing.T) {
	_, err := gate.ParseAllow([]string{"fail"})
	expect.Error(t, err, "belongs in a baseline")
	r := sample.Core("a")
	r.Results[0].Verdict = reports.Fail
	expect.Equal(t, "exit code", gate.Apply(r, gate.Policy{Allow: []reports.Verdict{reports.Fail}}), 1)
}

func TestAnEmptyOrIncompleteRunIsUnusable(t *testing.T) {
	stopped := sample.Core("a")
	stopped.Incomplete = "interrupted"
	for _, r := range []*reports.Report{sample.Core(), stopped} {
		expect.Equal(t, "exit code", gate.Apply(r, gate.Policy{}), 2)
		_, err := gate.WriteBaseline(filepath.Join(t.TempDir(), "known.yaml"), r, gate.Suite{})
		expect.Error(t, err, "only from a complete run")
	}
}

const knownFailure = `format: 1
known:
  - host: a
    mode: auto
    requirement: S1
    scenario: With a flat bundle
    verdict: FAIL
    reason: Markers come later.
`

func edited(from, to string) string { return strings.Replace(knownFailure, from, to, 1) }

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "known.yaml")
	expect.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// failing is the run that knownFailure describes.
func failing() *reports.Report {
	r := sample.Core("a")
	r.Results[0].Verdict = reports.Fail
	return r
}

func TestBaselines(t *testing.T) {
	same := func(*reports.Report) {}
	passes := func(r *reports.Report) { r.Results[0].Verdict = reports.Pass }
	suite := gate.Suite{Hosts: []string{"raven"}, Cases: []reports.Case{{Kind: reports.KindScenario, Requirement: "I1", Scenario: "With a flat bundle"}}}
	for name, c := range map[string]struct {
		baseline string
		change   func(*reports.Report)
		want     int
		stale    string
	}{
		"as expected":            {knownFailure, same, 0, ""},
		"saved on Windows":       {"\ufeff" + strings.ReplaceAll(knownFailure, "\n", "\r\n"), same, 0, ""},
		"typed loosely":          {"---\n" + strings.NewReplacer("FAIL", "fail", "S1", "s1", "a flat", "a\u00a0flat").Replace(knownFailure) + "---\n", same, 0, ""},
		"a new FAIL":             {knownFailure, func(r *reports.Report) { r.Results[1].Verdict = reports.Fail }, 1, ""},
		"a new BLOCKED":          {knownFailure, func(r *reports.Report) { r.Results[1].Verdict = reports.Blocked }, 3, ""},
		"now passes":             {knownFailure, passes, 1, "now passes"},
		"changed":                {knownFailure, func(r *reports.Report) { r.Results[0].Verdict = reports.Blocked }, 1, "was FAIL and is now BLOCKED"},
		"no such scenario":       {edited("flat", "round"), passes, 1, "no such scenario"},
		"no such requirement":    {edited("S1", "S99"), passes, 1, "no such scenario"},
		"no such host":           {edited("host: a", "host: b"), passes, 1, `no host "b"`},
		"not in that mode":       {knownFailure, func(r *reports.Report) { r.Results = r.Results[1:] }, 1, "not run in this way"},
		"does not apply":         {knownFailure, func(r *reports.Report) { sample.LeaveOut(r, "update", sample.On("", "", "S1")) }, 1, "without update"},
		"unselected":             {knownFailure, func(r *reports.Report) { sample.LeaveOut(r, "", sample.On("", "", "S1")) }, 0, ""},
		"unselected profile":     {edited("S1", "I1"), passes, 0, ""},
		"unselected simulation":  {edited("host: a", "host: raven"), passes, 0, ""},
		"a host of another run":  {edited("host: a", "host: b") + "hosts: [a, b]\n", passes, 0, ""},
		"nothing is known to it": {"format: 1\nknown:\n", same, 1, ""},
	} {
		t.Run(name, func(t *testing.T) {
			baseline, err := gate.ReadBaseline(saved(t, c.baseline))
			expect.NoError(t, err)
			r := failing()
			c.change(r)
			expect.Equal(t, "exit code", gate.Apply(r, gate.Policy{Baseline: baseline, Suite: suite}), c.want)
			expect.Equal(t, "stale entries", len(r.Gate.Stale), min(1, len(c.stale)))
			for _, stale := range r.Gate.Stale {
				expect.Holds(t, stale.Message, c.stale)
				expect.Equal(t, "line", stale.Line, 3)
			}
		})
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	entry := strings.SplitN(knownFailure, "\n", 3)[2]
	for text, want := range map[string][]string{
		"# nothing\n":                         {"is empty"},
		"- a\n":                               {":1: not a baseline"},
		"format: 2\nother: keys\n":            {":1:", "use a newer skillconform"},
		"format: one\n":                       {`:1: "one" is no format`},
		"format: 1\nknown: S1\n":              {":2: want a list"},
		"format: 1\nknown:\n  - S1\n":         {":3: want the keys"},
		edited("reason:", "why:"):             {`:8: unknown key "why"`, `:3: the entry needs a "reason"`},
		edited("Markers come later.", `" "`):  {`:3: the entry needs a "reason"`},
		edited("FAIL", "PASS"):                {`:7: the verdict is "PASS"`},
		edited("auto", "on-demand"):           {`:4: the mode is "on-demand"`},
		edited("auto", "[auto, on_demand]"):   {":4: want one text"},
		edited("come later", "come: later"):   {"line 8", "quote"},
		knownFailure + entry:                  {":9: the entry on line 3"},
		knownFailure + "    host: b\n":        {`:9: "host" is given twice`},
		knownFailure + "---\n" + knownFailure: {":9: a second YAML document"},
	} {
		_, err := gate.ReadBaseline(saved(t, text))
		expect.Error(t, err, append(want, "known.yaml")...)
	}
}
