package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"skillsearch": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("SKILLSEARCH_HOME", filepath.Join(env.WorkDir, "root"))
			// The race detector would wait a second at every exit.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			// This keeps the project inside the script, wherever the temporary directory is.
			return os.Mkdir(filepath.Join(env.WorkDir, ".git"), 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"turn": turn, "repeat": repeat},
	})
}

func TestTheHookAnswersThoughNobodyReadsItsWarnings(t *testing.T) {
	closed, stderr, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	closed.Close()
	defer stderr.Close()
	hook := exec.CommandContext(t.Context(), "skillsearch", "hook", "--mode", "misspelt")
	hook.Dir, hook.Env = t.TempDir(), []string{"HOME=" + t.TempDir(), "GORACE=atexit_sleep_ms=0"}
	hook.Stdin, hook.Stderr = strings.NewReader(`{"prompt": "/skills"}`), stderr
	if answer, err := hook.Output(); err != nil || !strings.Contains(string(answer), "No skills") {
		t.Errorf("got %q, %v", answer, err)
	}
}

// turn PROMPT [FLAG]... runs the hook in the session $SESSION, and wants status 0.
func turn(ts *testscript.TestScript, _ bool, args []string) {
	input, err := json.Marshal(map[string]string{"prompt": args[0], "session_id": ts.Getenv("SESSION")})
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs("turn.json"), input, 0o644))
	ts.Check(ts.Exec("sh", append([]string{"-c", `skillsearch hook "$@" <turn.json`, "sh"}, args[1:]...)...))
}

// repeat FILE WORD appends more of a word than the hook may print.
func repeat(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(ts.ReadFile(args[0])+strings.Repeat(args[1]+" ", 10_000)), 0o644))
}
