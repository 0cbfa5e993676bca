package kit

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/skillconform/skillconform/reports"
)

func TestTheReferencePassesCoreFromOutside(t *testing.T) {
	report := runExpecting(t, 0, "--hook", "skillsearch hook", "--mcp", "skillsearch mcp")
	wantTally(t, report, "S1:PASS S2:PASS S3:PASS S4:PASS S5:PASS S6:PASS S7:PASS S8:PASS S9:PASS J1:PASS J2:PASS J3:PASS J4:PASS J5:PASS J6:PASS J7:PASS")
	if len(report.NotRun) == 0 || report.NotRun[0].Without != "uninstall" {
		t.Errorf("the scenarios that need an uninstall command are not listed as left out: %+v", report.NotRun)
	}
}

func TestEachDriverPassesDelivery(t *testing.T) {
	report := runExpecting(t, 0, "--sim", "workbuddy", "--sim", "raven", "--sim", "deepseek-harness", "--profile", "delivery", "--model", "scripted")
	wantTally(t, report, "P1:PASS P2:PASS P3:PASS P4:PASS P5:PASS P6:PASS")
}

func TestScenariosThatRaceAreFreeOfDataRaces(t *testing.T) {
	wantTally(t, runExpecting(t, 0, "--sim", "hermes", "--only", "R1,R6,R16"), "R1:PASS R6:PASS R16:PASS")
}

func TestHostsThatDoNothingPassNothing(t *testing.T) {
	for _, hook := range []string{"true", "false"} {
		if got := tally(runExpecting(t, 1, "--hook", hook, "--jobs", "16")); strings.Contains(got, "PASS") || !strings.Contains(got, "J7:FAIL") {
			t.Errorf("--hook %s: %s", hook, got)
		}
	}
}

func TestBadUsageExits2BeforeAnythingRuns(t *testing.T) {
	for line, want := range map[string]string{
		"--only S99":                       "no such requirement",
		"--only ''":                        "matches no scenario",
		"--profile corr":                   "the profiles are core,",
		"--profile interop --only S1":      "belongs to the profile core",
		"--mode both":                      "want auto or on_demand",
		"--scenario nothing":               "matches no scenario",
		"--hook true --mode on_demand":     "has no mode on_demand",
		"--hook true --only I7":            "declares no uninstall command",
		"--hook no-such-program":           `cannot run "no-such-program"`,
		"--hook 'true | cat'":              "needs a shell",
		"--hook ''":                        "is empty",
		"--hook skillsearch hook":          "in quotes",
		"--sim raven --sim raven":          "two hosts are named",
		"--sim crow":                       "the names are openclaw1,",
		"--host missing.yaml":              "no such file",
		"--catalog docker":                 "want embedded, container",
		"--model gpt":                      "want direct, scripted",
		"--repeat 0":                       "want 1 or more",
		"--allow fail":                     "--allow",
		"--sim raven --baseline none.yaml": "none.yaml",
	} {
		args, err := shellquote.Split("run " + line)
		out := filepath.Join(t.TempDir(), "out")
		status, output := invoke(t, append(args, "--out", out)...)
		if _, statErr := os.Stat(out); err != nil || status != 2 || !strings.Contains(output, want) || statErr == nil {
			t.Errorf("%s: exit %d, want 2, %q and no report:\n%s", line, status, want, output)
		}
	}
}

func TestAClaimedProfileThatCannotBeDrivenIsBlocked(t *testing.T) {
	report := runExpecting(t, 3, "--mcp", "skillsearch mcp", "--only", "G1,M2")
	wantTally(t, report, "M2:BLOCKED G1:BLOCKED")
	wantText(t, report.Results[len(report.Results)-1].Unblock, "add seed")
	runExpecting(t, 0, "--mcp", "skillsearch mcp", "--only", "G1", "--allow", "blocked")
}

func TestPairsRunInBothOrders(t *testing.T) {
	dir := t.TempDir()
	host := func(name, id string) string {
		return writeFile(t, filepath.Join(dir, name+".yaml"), "auto: {hook: [skillsearch, hook]}\nenv: {SKILLSEARCH_HOST_ID: "+id+"}\n")
	}
	report := runExpecting(t, 3, "--only", "S4", "--host", host("a", "one"), "--host", host("b", "two"), "--host", host("c", "one"))
	var pairs []string
	for _, result := range report.Results {
		if result.Kind == reports.KindPair {
			pairs = append(pairs, fmt.Sprint(result.Peer, ">", result.Host, ":", result.Verdict))
		}
	}
	if got, want := strings.Join(pairs, " "), "b>a:PASS c>a:BLOCKED a>b:PASS c>b:PASS a>c:BLOCKED b>c:PASS"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRepeatExposesAFlakyHost(t *testing.T) {
	mark := filepath.Join(t.TempDir(), "ran")
	hook := script(t, "if [ -e "+mark+" ]; then exec skillsearch hook; fi; : > "+mark)
	result := runExpecting(t, 1, "--hook", hook, "--only", "J6", "--scenario", "An entry's directory is gone", "--repeat", "3").Results[0]
	if got := fmt.Sprintf("%v %v", result.Verdict, result.Runs); got != "FAIL [FAIL PASS PASS]" {
		t.Errorf("got %s", got)
	}
}

func TestABaselineKeepsCIGreenAndNeverCertifies(t *testing.T) {
	baseline := filepath.Join(t.TempDir(), "baseline.yaml")
	hook := script(t, "exit 0")
	runExpecting(t, 0, "--hook", hook, "--only", "S9", "--write-baseline", baseline)
	for _, certificate := range runExpecting(t, 0, "--hook", hook, "--only", "S9", "--baseline", baseline).Certify() {
		if certificate.Certified {
			t.Errorf("certified: %+v", certificate)
		}
	}
	runExpecting(t, 1, "--hook", hook, "--only", "S9,J6", "--baseline", baseline)
	runExpecting(t, 1, "--hook", script(t, "exec skillsearch hook"), "--only", "S9", "--baseline", baseline)
}

func TestAFailureCarriesRedactedEvidenceAndACommandThatRepeatsIt(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("MY_TOKEN", "hunter2-hunter2")
	t.Setenv("NOT_PASSED", "private-value")
	writeFile(t, filepath.Join(home, "agent", "hook.sh"), `echo "$0 $MY_TOKEN $NOT_PASSED $SKILLSEARCH_HUB_API_KEY" >&2
echo junk > "$SKILLSEARCH_HOME/junk.txt"; skillsearch hook > /dev/null`)
	file := writeFile(t, filepath.Join(home, "agent", "host.yaml"), "auto: {hook: [sh, hook.sh]}\npass_env: [MY_TOKEN]\n")

	report := runExpecting(t, 1, "--host", file, "--only", "P3")
	result := report.Results[0]
	evidence := map[string]string{}
	for _, piece := range result.Evidence {
		evidence[piece.Name] = piece.Text
	}
	wantText(t, evidence["transcript"], "Please reconcile supplier ledgers")
	wantText(t, evidence["host stderr"], "~/agent/hook.sh [redacted]  [redacted]")
	wantText(t, evidence["host catalogue requests"], "hub /openapi/v1/skills?")
	wantText(t, evidence["changes under the root"], "+ junk.txt")
	if whole, _ := json.Marshal(report); strings.Contains(string(whole), home) || strings.Contains(string(whole), "hunter2") {
		t.Errorf("the report leaks:\n%s", whole)
	}
	if entries, _ := os.ReadDir(home); len(entries) != 1 {
		t.Errorf("the user's home was touched: %v", entries)
	}

	words, err := shellquote.Split(result.Repeat)
	if err != nil {
		t.Fatal(err)
	}
	if again := runExpecting(t, 1, words[2:]...).Results; len(again) != 1 || again[0].Case != result.Case {
		t.Errorf("%s gives %+v", result.Repeat, again)
	}
}

func TestAFloodIsCutOff(t *testing.T) {
	result := runExpecting(t, 1, "--hook", "yes", "--only", "P3").Results[0]
	wantText(t, result.Reason, "limit of 4 MiB")
	if whole, _ := json.Marshal(result); len(whole) > 200<<10 {
		t.Errorf("the result takes %d bytes", len(whole))
	}
}

func TestCtrlCEndsEveryHostAndCertifiesNothing(t *testing.T) {
	dir, temp := t.TempDir(), t.TempDir()
	fifo := filepath.Join(dir, "started")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	// The grandchild holds the pipe open for as long as it lives.
	hook := script(t, "sh -c 'echo $$; exec sleep 600' > "+fifo+" & wait")
	kit := exec.Command("skillconform", "run", "--hook", hook, "--only", "P3", "--out", filepath.Join(dir, "out"))
	kit.Env = append(os.Environ(), "TMPDIR="+temp)
	if err := kit.Start(); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.Open(fifo)
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	var pid int
	if _, err := fmt.Fscanln(pipe, &pid); err != nil {
		t.Fatal(err)
	}
	if err := kit.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if exit, ok := errors.AsType[*exec.ExitError](kit.Wait()); !ok || exit.ExitCode() != 2 {
		t.Errorf("the kit ended with %v, want exit status 2", exit)
	}
	survivor := time.AfterFunc(time.Minute, func() { _ = syscall.Kill(pid, syscall.SIGKILL) })
	if _, err := io.ReadAll(pipe); err != nil || !survivor.Stop() {
		t.Errorf("the host's grandchild outlived the kit (%v)", err)
	}
	report, err := reports.Read(filepath.Join(dir, "out"))
	if left, _ := os.ReadDir(temp); err != nil || report.Incomplete == "" || len(report.Results) > 0 || len(left) > 0 {
		t.Errorf("report %+v, error %v, left behind %v", report, err, left)
	}
}
