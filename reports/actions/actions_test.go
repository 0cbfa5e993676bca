package actions_test

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/actions"
	"github.com/skillconform/skillconform/reports/gate"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
)

func publish(t *testing.T, onGitHub string, r *reports.Report) (log, summary string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "summary")
	expect.NoError(t, os.WriteFile(path, []byte("earlier\n"), 0o600))
	env := map[string]string{"GITHUB_ACTIONS": onGitHub, "GITHUB_STEP_SUMMARY": path}
	var out bytes.Buffer
	expect.NoError(t, actions.Publish(&out, func(name string) string { return env[name] }, r))
	written, err := os.ReadFile(path)
	expect.NoError(t, err)
	return out.String(), string(written)
}

func TestPublish(t *testing.T) {
	r := sample.Core("a")
	sample.Spoil(r, reports.Fail, sample.On("", "", ""))
	sample.Spoil(r, reports.Blocked, sample.On("", "", "S1"))
	gate.Apply(r, gate.Policy{Allow: []reports.Verdict{reports.Blocked}})
	log, summary := publish(t, "true", r)
	expect.Holds(t, log, "::error title=skillconform::Exit 1", "::error title=FAIL S2 After a restart::a (auto, on_demand)%0Astep: ", "::warning title=BLOCKED S1")
	expect.Equal(t, "errors", strings.Count(log, "::error "), 10)
	expect.Holds(t, summary, "earlier\n\n# skillconform report", "withheld")

	log, summary = publish(t, "", r)
	expect.Equal(t, "output elsewhere", log+summary, "earlier\n")
}

func TestHostTextStartsNoCommand(t *testing.T) {
	log, _ := publish(t, "true", sample.Poisoned())
	own := regexp.MustCompile(`(?m)^::(error title=skillconform|warning title=FAIL S2 [\w ]+)::.*\n`)
	expect.Equal(t, "other lines", own.ReplaceAllString(log, ""), "")
	expect.Holds(t, log, "owned")
	expect.Lacks(t, log, "\r", "\x1b", "##[")
}
