package story

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// Dir is where, below parent, the story's sandbox must lie. testscript fixes that name.
func (s *Story) Dir(parent string) string {
	return filepath.Join(parent, "script-"+strings.TrimSuffix(s.File, ".txtar"))
}

var failedLine = regexp.MustCompile(`(?m)^FAIL: .*\.txtar:(\d+): (.*)`)

// Run tells the story with the given hosts, and returns how many phases passed. Its error is as a scenario's.
func (s *Story) Run(ctx context.Context, box *sandbox.Sandbox, hosts []*hostfile.Host) (passed int, err error) {
	parent := filepath.Dir(box.Dir)
	script := filepath.Join(parent, s.File)
	if err := os.WriteFile(script, s.text, 0o644); err != nil {
		return 0, err
	}
	cast := &stage{ctx: ctx, box: box, hosts: hosts, actors: map[string]*sandbox.Actor{}}
	var t recorder
	t.Run("", func(t testscript.T) {
		testscript.RunT(t, testscript.Params{
			Files: []string{script}, WorkdirRoot: parent, Cmds: cast.commands(), RequireUniqueNames: true,
			Setup: func(env *testscript.Env) error {
				env.Setenv("HOME", box.Home)
				env.Setenv("ROOT", box.Root)
				return nil
			},
		})
	})
	log := t.log.String()
	box.Note("script", log)
	failure := failedLine.FindStringSubmatchIndex(log)
	switch {
	case !t.failed && strings.HasSuffix(log, "PASS\n"):
		return len(s.Phases), nil
	case failure == nil:
		return 0, errors.New("testscript: " + log)
	}
	line, _ := strconv.Atoi(log[failure[2]:failure[3]]) // the pattern takes only digits
	for passed+1 < len(s.Phases) && s.Phases[passed+1].line < line {
		passed++
	}
	if cast.trouble != nil {
		return passed, cast.trouble
	}
	command := strings.Split(string(s.text), "\n")[line-1]
	got := log[strings.LastIndex(log[:failure[0]], "\n> ")+1:]
	return passed, outcome.Fail(command, got, "line %d of %s: %s", line, s.File, log[failure[4]:failure[5]])
}

// recorder is the testscript.T of a run outside go test.
type recorder struct {
	log    strings.Builder
	failed bool
}

func (t *recorder) Parallel()     {}
func (t *recorder) Verbose() bool { return false }

func (t *recorder) Log(args ...any) { fmt.Fprint(&t.log, args...) }

// Skip fails, since a story that did not run has shown nothing.
func (t *recorder) Skip(args ...any) { t.Fatal(args...) }

func (t *recorder) Fatal(args ...any) {
	t.Log(args...)
	t.FailNow()
}

func (t *recorder) FailNow() {
	t.failed = true
	runtime.Goexit()
}

func (t *recorder) Run(_ string, test func(testscript.T)) {
	var running sync.WaitGroup
	running.Go(func() { test(t) })
	running.Wait()
}
