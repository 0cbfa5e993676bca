// Package kittest runs the conformance kit from a host's own go test.
//
//	func TestMain(m *testing.M) {
//		kittest.Init()
//		m.Run()
//	}
//
//	func TestConformance(t *testing.T) {
//		kittest.Run(t, "--host", "testdata/my-agent.yaml")
//	}
package kittest

import (
	"cmp"
	"flag"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/cmd/skillconform/kit"
)

const module = "github.com/skillconform/skillconform"

var initialized bool

// Init must come first in TestMain. The kit starts the test's executable again as
// the partner of the host under test, and in that process Init does not return.
func Init() {
	if status, simulated := kit.Simulate(os.Args); simulated {
		os.Exit(status)
	}
	initialized = true
}

// Run does what skillconform run does with these flags, and fails the test unless the exit code is 0.
// Without --out the report is among the test's artifacts, which go test -artifacts keeps.
func Run(t testing.TB, flags ...string) {
	t.Helper()
	if !initialized {
		// Each partner would run the tests again, and start partners of its own.
		t.Fatal("kittest: add to this package: func TestMain(m *testing.M) { kittest.Init(); m.Run() }")
	}
	if !slices.ContainsFunc(flags, namesHost) {
		// The kit would test its own simulations, and pass.
		t.Fatal(`kittest: name the host with --host, --hook, --mcp or --sim, as in kittest.Run(t, "--hook", "my-agent hook")`)
	}
	if err := preventCaching(); err != nil {
		t.Fatal("kittest:", err)
	}
	args := slices.Concat([]string{"skillconform", "run", "--out", t.ArtifactDir()}, flags)
	if status := kit.Main(kitVersion(), args, t.Output(), t.Output()); status != 0 {
		t.Errorf("skillconform run ended with exit code %d", status)
	}
}

func namesHost(argument string) bool {
	name, _, _ := strings.Cut(argument, "=")
	return slices.Contains([]string{"--host", "--hook", "--mcp", "--sim"}, name)
}

// preventCaching removes the log of the test's inputs, without which go test stores no result.
// The host is a program that the log knows nothing of, so a stored PASS would outlive a change to it.
func preventCaching() error {
	if log := flag.Lookup("test.testlogfile"); log != nil {
		return os.RemoveAll(log.Value.String())
	}
	return nil
}

// kitVersion is never that of the main module, which is the host's.
func kitVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, dependency := range info.Deps {
			if dependency.Path == module {
				return cmp.Or(dependency.Replace, dependency).Version
			}
		}
	}
	return "(devel)"
}
