package kit

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/reports"
)

// binDir holds the programs as make builds them. The kit runs in the test's
// process, under the race detector, and starts these, which are quick.
var binDir string

func TestMain(m *testing.M) {
	os.Exit(buildAndRun(m))
}

func buildAndRun(m *testing.M) int {
	var err error
	if binDir, err = os.MkdirTemp("", "skillconform-bin-"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer os.RemoveAll(binDir)
	build := exec.Command("go", "build", "-o", binDir+"/", "..", "../../skillsearch", "../../catalogstub")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "%v\n%s", err, output)
		return 1
	}
	os.Setenv("PATH", binDir+string(os.PathListSeparator)+os.Getenv("PATH"))
	os.Unsetenv("GITHUB_ACTIONS")
	return m.Run()
}

// invoke runs a command line, and returns its exit status and all that it printed.
func invoke(t *testing.T, args ...string) (status int, output string) {
	t.Helper()
	var printed bytes.Buffer
	a := &app{name: "skillconform", executable: filepath.Join(binDir, "skillconform"), version: "test", stdout: &printed, stderr: &printed}
	return a.execute(t.Context(), args), printed.String()
}

// runExpecting runs the tests, demands an exit status, and returns the report.
func runExpecting(t *testing.T, want int, args ...string) *reports.Report {
	t.Helper()
	out := t.TempDir()
	if status, output := invoke(t, slices.Concat([]string{"run", "--out", out}, args)...); status != want {
		t.Fatalf("run %q exits %d, want %d:\n%s", args, status, want, output)
	}
	report, err := reports.Read(out)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// tally sums up a report as "S1:PASS S2:BLOCKED S2:PASS", in the order of the results.
func tally(report *reports.Report) string {
	var parts []string
	for _, result := range report.Results {
		if part := result.Requirement + ":" + result.Verdict.String(); !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " ")
}

func wantTally(t *testing.T, report *reports.Report, want string) {
	t.Helper()
	if got := tally(report); got != want {
		t.Errorf("got %s, want %s", got, want)
		for _, result := range report.Results {
			t.Log(result.Requirement, result.Scenario, result.Verdict, result.Reason)
		}
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

// script writes a shell script, and returns the command that runs it.
func script(t *testing.T, body string) string {
	t.Helper()
	return "sh " + writeFile(t, filepath.Join(t.TempDir(), "host.sh"), body+"\n")
}

// unavailable skips a test for want of a tool, which CI must have.
func unavailable(t *testing.T, reason error) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
