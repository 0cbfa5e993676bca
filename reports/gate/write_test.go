package gate_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/gate"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
)

func rewrite(t *testing.T, path string, r *reports.Report) string {
	t.Helper()
	_, err := gate.WriteBaseline(path, r, gate.Suite{})
	expect.NoError(t, err)
	baseline, err := gate.ReadBaseline(path)
	expect.NoError(t, err)
	if gate.Apply(r, gate.Policy{Baseline: baseline}) != 0 {
		t.Errorf("the run fails its own baseline: %+v", r.Gate)
	}
	text, err := os.ReadFile(path)
	expect.NoError(t, err)
	return string(text)
}

func TestAWrittenBaselineFitsItsRunAndIsStable(t *testing.T) {
	everything := sample.Core("a", "1.10")
	sample.AddPairsAndStories(everything)
	sample.Spoil(everything, reports.Blocked, func(reports.Case) bool { return true })
	for _, r := range []*reports.Report{everything, sample.Core("a")} {
		path := filepath.Join(t.TempDir(), "new", "known.yaml")
		expect.Equal(t, "written again", rewrite(t, path, r), rewrite(t, path, r))
	}
}

func TestARewriteKeepsWhatPeopleWrote(t *testing.T) {
	path := saved(t, "# Ask the team first.\n"+edited("Markers", "&why Markers")+`  # Seen on slow disks.
  - {host: a, mode: auto, requirement: S2, scenario: After a restart, verdict: FAIL, reason: *why}
  - {host: a, mode: auto, requirement: S3, scenario: After a restart, verdict: FAIL, reason: Not run today.}
  - {host: a, mode: auto, requirement: S4, scenario: Long gone, verdict: FAIL, reason: Old.}
`)
	link := filepath.Join(t.TempDir(), "link.yaml")
	expect.NoError(t, os.Symlink(path, link))
	r := sample.Core("a")
	sample.Spoil(r, reports.Blocked, sample.On("a", "auto", "S2"))
	sample.LeaveOut(r, "", sample.On("a", "", "S3"))
	text := rewrite(t, link, r)
	expect.Holds(t, text, "# Ask the team first.", "# Seen on slow disks.", "verdict: BLOCKED, reason: Markers come later.", "Not run today.", "no container engine")
	expect.Lacks(t, text, "S1", "Long gone")
	target, err := os.Readlink(link)
	expect.NoError(t, err)
	expect.Equal(t, "the link's target", target, path)
}

func TestAFileThatIsNoBaselineIsNotOverwritten(t *testing.T) {
	const hostFile = "name: my-agent\n"
	path := saved(t, hostFile)
	_, err := gate.WriteBaseline(path, failing(), gate.Suite{})
	expect.Error(t, err, "not a baseline", "left as it is")
	text, err := os.ReadFile(path)
	expect.NoError(t, err)
	expect.Equal(t, "the file", string(text), hostFile)
}

func FuzzAnyNameAndReasonReadBack(f *testing.F) {
	for _, text := range []string{"null", "~", "0451", " padded ", "a: b # c", "<<", "🚀\u00a0", strings.ToValidUTF8(sample.Hostile, "")} {
		f.Add(text, text)
	}
	f.Fuzz(func(t *testing.T, name, reason string) {
		if strings.TrimSpace(name) == "" || !utf8.ValidString(name) {
			t.Skip("no host file gives such a name")
		}
		r := sample.Core(name)
		r.Results[0].Verdict, r.Results[0].Reason = reports.Fail, reason
		rewrite(t, filepath.Join(t.TempDir(), "known.yaml"), r)
	})
}
