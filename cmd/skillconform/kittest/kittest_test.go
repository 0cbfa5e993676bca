package kittest

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/skillconform/skillconform/reports"
)

func TestMain(m *testing.M) {
	Init()
	m.Run()
}

// recorder is a test whose failure is looked at, and fails nothing.
type recorder struct {
	testing.TB
	failure string
	output  strings.Builder
}

func (r *recorder) Output() io.Writer { return &r.output }

func (r *recorder) Errorf(format string, args ...any) { r.failure = fmt.Sprintf(format, args...) }

func (r *recorder) Fatal(args ...any) {
	r.failure = fmt.Sprint(args...)
	runtime.Goexit()
}

func record(t *testing.T, flags ...string) *recorder {
	t.Setenv("GITHUB_ACTIONS", "")
	r := &recorder{TB: t}
	var running sync.WaitGroup
	running.Go(func() { Run(r, flags...) })
	running.Wait()
	return r
}

func TestAConformingHostPasses(t *testing.T) {
	if r := record(t, "--sim=raven", "--mode", "auto", "--only", "S4"); r.failure != "" {
		t.Fatalf("%s\n%s", r.failure, &r.output)
	}
	report, err := reports.Read(t.ArtifactDir())
	if err != nil {
		t.Fatal(err)
	}
	if tally := reports.Count(report.Results); tally.Worst() != reports.Pass {
		t.Errorf("the report has %s", tally)
	}
}

func TestAnyOtherExitCodeFailsTheTest(t *testing.T) {
	for code, flags := range map[int][]string{
		1: {"--hook", "true", "--only", "S4"},
		2: {"--hook", "true", "--only", "S99"},
		3: {"--hook", "true", "--only", "G1"},
	} {
		if r := record(t, flags...); !strings.HasSuffix(r.failure, fmt.Sprint("exit code ", code)) {
			t.Errorf("%q: got %q, want exit code %d\n%s", flags, r.failure, code, &r.output)
		}
	}
}

func TestNothingRunsWithoutAHost(t *testing.T) {
	if r := record(t, "--only", "S4"); !strings.Contains(r.failure, "name the host") || r.output.Len() > 0 {
		t.Errorf("got %q\n%s", r.failure, &r.output)
	}
}

func TestNothingRunsWithoutInit(t *testing.T) {
	initialized = false
	defer func() { initialized = true }()
	if r := record(t, "--sim", "raven", "--only", "S4"); !strings.Contains(r.failure, "func TestMain") || r.output.Len() > 0 {
		t.Errorf("got %q\n%s", r.failure, &r.output)
	}
}
