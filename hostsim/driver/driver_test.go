package driver

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
)

func shellHost(t *testing.T, kind Kind, script string) (Driver, *Processes) {
	processes := &Processes{Note: func(string, string) {}}
	t.Cleanup(processes.Kill)
	return New(kind, Config{Mode: Auto, Processes: processes, Launch: func(Turn) (Command, error) {
		return Command{Argv: []string{"sh", "-c", script}, Dir: t.TempDir(), Env: []string{"PATH=" + os.Getenv("PATH")}}, nil
	}}), processes
}

var aTurn = Turn{Prompt: "hello", Timeout: time.Minute}

const openAnswer = `{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":"text"}`

func TestWhatAHookMayPrint(t *testing.T) {
	for script, want := range map[string]Reply{
		`true`:                             {},
		`printf '{"continue":true}'`:       {},
		`echo plain`:                       {Injected: "plain\n"},
		`echo '` + openAnswer + `}'`:       {Injected: "text"},
		`echo '{"additionalContext":"x"}'`: {},
		`echo '` + openAnswer + `,"decision":"block","reason":"no"}'`: {Blocked: true, ToUser: "no"},
		`echo '{"continue":false,"stopReason":"no"}'`:                 {Blocked: true, ToUser: "no"},
		// A child that holds stdout does not hold the turn.
		`sleep 600 & echo plain`: {Injected: "plain\n"},
	} {
		host, _ := shellHost(t, Hook, script)
		if got, err := host.Turn(t.Context(), aTurn); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", script, got, err)
		}
	}
}

func TestTroubleIsTheHosts(t *testing.T) {
	for _, c := range []struct {
		kind   Kind
		script string
		want   Trouble
	}{
		{Hook, `echo plain; exit 1`, Exited},
		{Hook, `kill -9 $$`, Exited},
		{Hook, `echo banner; echo '` + openAnswer + `}'`, Noise},
		{Hook, `echo '{"hookSpecificOutput":{"additionalContext":"x"}}'`, Violation},
		{Hook, `echo '{"hookSpecificOutput":{"hookEventName":"UserPromptSubmit","additionalContext":[]}}'`, Violation},
		{Lines, `exit 0`, Exited},
		{Lines, `echo ready; sleep 600`, Noise},
		{Lines, `yes | tr -d '\n'`, Noise},
		{MCP, `exit 0`, Exited},
		{MCP, `echo ready; sleep 600`, Noise},
		{Agent, `exit 1`, Exited},
	} {
		host, _ := shellHost(t, c.kind, c.script)
		_, err := host.Turn(t.Context(), aTurn)
		if failure, ok := errors.AsType[*HostError](err); !ok || failure.Trouble != c.want {
			t.Errorf("%s %s: got %#v", c.kind, c.script, err)
		}
	}
}

func TestEveryDriverHasADeadline(t *testing.T) {
	for _, kind := range []Kind{Hook, Lines, MCP, Agent} {
		host, _ := shellHost(t, kind, "sleep 600")
		_, err := host.Turn(t.Context(), Turn{Timeout: 50 * time.Millisecond})
		if failure, ok := errors.AsType[*HostError](err); !ok || failure.Trouble != TimedOut {
			t.Errorf("%s: got %#v", kind, err)
		}
	}
}

func TestStderrIsCompleteWhenATurnEnds(t *testing.T) {
	host, processes := shellHost(t, Lines, `while read -r request; do echo said >&2; echo '{}'; done`)
	for turn := 1; turn <= 200; turn++ {
		if _, err := host.Turn(t.Context(), aTurn); err != nil || strings.Count(processes.Stderr(), "said") != turn {
			t.Fatalf("turn %d: %v, %q", turn, err, processes.Stderr())
		}
	}
}

func TestASecondLineIsNoAnswerToTheNextPrompt(t *testing.T) {
	host, _ := shellHost(t, Lines, `while read -r request; do printf '{}\n{}\n'; done`)
	_, first := host.Turn(t.Context(), aTurn)
	if _, second := host.Turn(t.Context(), aTurn); first != nil || second == nil {
		t.Errorf("got %v, then %v", first, second)
	}
}
