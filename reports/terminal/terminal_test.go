package terminal_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/compare"
	"github.com/skillconform/skillconform/reports/gate"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
	"github.com/skillconform/skillconform/reports/terminal"
)

func summary(t *testing.T, r *reports.Report, color bool) string {
	t.Helper()
	var out bytes.Buffer
	expect.NoError(t, terminal.Summary(terminal.Screen{Out: &out, Color: color}, r))
	return out.String()
}

func TestSummary(t *testing.T) {
	r := sample.Full()
	gate.Apply(r, gate.Policy{})
	expect.Holds(t, summary(t, r, false),
		"FAIL S2 After a restart\n  on      raven (auto, on_demand)\n  step    Then the host serves",
		"  want    one heading", "  got     ### Skill", "  repeat  skillconform run --sim raven --only S2 --mode auto\n",
		"1 FAIL, 2 PASS in 3 runs", "unblock start Docker", "INCONCLUSIVE (direct: PASS)", "FAIL (S4)", "PASS  relay", "raven (simulation)",
		"certified  core, auto + on_demand, without uninstall", "withheld   resilience, auto: FAIL in R6",
		"2 scenarios of S7 on workbuddy (auto, on_demand): the host declares no uninstall command", "Exit 1: 11 FAIL")
}

func TestThousandsOfFailuresStayShort(t *testing.T) {
	r := sample.Full()
	sample.Spoil(r, reports.Fail, sample.On("", "", ""))
	text := summary(t, r, false)
	if lines := strings.Count(text, "\n"); lines > 350 {
		t.Errorf("%d lines", lines)
	}
	expect.Holds(t, text, "all 6 hosts (auto, on_demand)", "more, in full in report.html")
}

func TestHostTextCannotDriveTheTerminalOrTheRunner(t *testing.T) {
	r := sample.Poisoned()
	r.Hosts = append(r.Hosts, reports.Host{Name: "::error::owned"})
	var out bytes.Buffer
	screen := terminal.Screen{Out: &out}
	terminal.NewProgress(screen, 1).Add(reports.Result{Case: reports.Case{Host: sample.Hostile}, Verdict: reports.Fail})
	expect.NoError(t, terminal.Comparison(screen, compare.Reports(sample.Core(), r)))
	ownColors := regexp.MustCompile("\x1b\\[[0-9;]+m")
	for _, text := range []string{out.String(), summary(t, r, false), ownColors.ReplaceAllString(summary(t, r, true), "")} {
		expect.Holds(t, text, `\x1b[2J`)
		expect.Lacks(t, text, "\x1b", "\u009b", "\u202e", "\x00", "\r", "##[")
		if line := regexp.MustCompile(`(?m)^\s*::.*`).FindString(text); line != "" {
			t.Errorf("a workflow command: %q", line)
		}
	}
}

func TestProgress(t *testing.T) {
	r := sample.Core("a", "b", "c")
	sample.Spoil(r, reports.Fail, sample.On("a", "", ""))
	watch := func(columns int) string {
		var out bytes.Buffer
		progress := terminal.NewProgress(terminal.Screen{Out: &out, Columns: columns}, len(r.Results))
		var workers sync.WaitGroup
		for _, result := range r.Results {
			workers.Go(func() { progress.Add(result) })
		}
		workers.Wait()
		progress.Done()
		return out.String()
	}
	log := watch(0)
	expect.Holds(t, log, "Running 144 cases\n", "144/144  48 FAIL, 96 PASS\n")
	expect.Lacks(t, log, "\r", "\x1b")
	expect.Equal(t, "lines in a log", strings.Count(log, "\n"), 21)
	live := watch(19)
	expect.Equal(t, "lines on a terminal", strings.Count(live, "\n"), 11)
	expect.Holds(t, live, "\r\x1b[K  144/144  48 FAIL\r\x1b[K")
}

func TestAFileIsNoTerminal(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	expect.NoError(t, err)
	defer file.Close()
	expect.Equal(t, "screen", terminal.Detect(file, func(string) string { return "" }), terminal.Screen{Out: file})
}

func TestComparison(t *testing.T) {
	before, after := sample.Core("a"), sample.Core("a")
	sample.Spoil(before, reports.Fail, sample.On("", "", "S7"))
	sample.LeaveOut(after, "", sample.On("", "", "S7"))
	sample.Spoil(after, reports.Fail, sample.On("", "auto", "S1"))
	var out bytes.Buffer
	expect.NoError(t, terminal.Comparison(terminal.Screen{Out: &out}, compare.Reports(before, after)))
	expect.Holds(t, out.String(), "2 worse, 0 better, 0 new, 4 gone, 42 unchanged", "! PASS → FAIL  S1 With a flat bundle  a (auto)",
		"\n  FAIL → not run  S7 With a flat bundle  a (auto, on_demand)\n    | not selected by --only", "Regression in 2 cases")
}
