package markdown_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
	"github.com/skillconform/skillconform/reports/markdown"
)

func TestReport(t *testing.T) {
	expect.Holds(t, string(markdown.Report(sample.Full())),
		"| raven (simulation) | core, auto + on_demand | withheld: FAIL in S2; BLOCKED in S8 |",
		"### FAIL: S2 After a restart", "repeat  skillconform run --sim raven --only S2 --mode auto",
		"| hermes | PASS | PASS | PASS | FAIL (S4) | - | PASS |", "| relay | PASS |", "the host declares no uninstall command", "v0.7.3")
}

func TestHostTextIsNoMarkup(t *testing.T) {
	for _, text := range [][]byte{markdown.Report(sample.Poisoned()), markdown.Reference(sample.Poisoned())} {
		// The host's own fence has three backticks, so the blocks around it must have four.
		prose := regexp.MustCompile("(?ms)^````text$.*?^````$").ReplaceAllString(string(text), "")
		expect.Holds(t, prose, "&lt;img src=x", `\| \[click\]`)
		expect.Lacks(t, prose, "<", "[click]", "**bold", "http://", "``", "\n::")
		expect.Lacks(t, string(text), "\x1b", "\x00", "\u202e", "\r", "##[")
	}
}

func TestReferenceDependsOnVerdictsAlone(t *testing.T) {
	first, second := sample.Full(), sample.Full()
	second.Kit, second.Environment, second.Catalog = reports.Kit{Version: "v9"}, reports.Environment{OS: "darwin"}, "container"
	second.StartedAt, second.DurationMS, second.Hosts[0].Version = time.Now(), 1, "2.0"
	for i := range second.Results {
		result := &second.Results[i]
		result.Reason, result.Got, result.Repeat, result.DurationMS = "/tmp/x", "/tmp/x", "/tmp/x", 1
	}
	slices.Reverse(second.Results)
	slices.Reverse(second.NotRun)
	want := string(markdown.Reference(first))
	expect.Equal(t, "reference", string(markdown.Reference(second)), want)
	expect.Equal(t, "failures listed", strings.Count(want, "\n| FAIL | "), 11)
}
