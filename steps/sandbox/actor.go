package sandbox

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/hostsim/model"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps/outcome"
)

// Actor is a host in a sandbox. Its settings take effect at its next start.
type Actor struct {
	// Role names it in the transcript and in reasons.
	Role    string
	Host    *hostfile.Host
	Mode    driver.Mode
	Model   model.Model
	Catalog catalogstub.Client
	Settings
	// Session is the id of every turn. When empty, each turn has a fresh one.
	Session string
	Timeout time.Duration

	box       *Sandbox
	processes driver.Processes
	driver    driver.Driver
	manager   *driver.MCPClient
	started   atomic.Bool
}

// Add gives a host a working directory, a skills directory and a catalogue of its own.
func (s *Sandbox) Add(role string, host *hostfile.Host, mode driver.Mode) (*Actor, error) {
	a := &Actor{
		Role: role, Host: host, Mode: mode, Timeout: host.Timeout, box: s,
		Catalog: catalogstub.Client{BaseURL: s.Catalogs.StubURL, Catalog: rand.Text()},
		Settings: Settings{
			WorkDir: filepath.Join(s.Dir, role, "work"), OwnDir: filepath.Join(s.Dir, role, "own"),
			TopK: 2, Share: true, APIKey: "sk-" + rand.Text(), Variables: map[string]*string{},
		},
	}
	a.processes.Note = func(label, text string) { s.Note(role+" "+label, text) }
	s.actors = append(s.actors, a)
	return a, os.MkdirAll(a.WorkDir, 0o755)
}

// Started tells whether any process of the host was launched.
func (a *Actor) Started() bool { return a.started.Load() }

// Driver is the kind that drives the host's current mode.
func (a *Actor) Driver() driver.Kind { return a.Host.Modes[a.Mode].Driver }

// Served picks the channel of the actor's mode. Nothing else is evidence of retrieval.
func (a *Actor) Served(reply driver.Reply) string {
	if a.Mode == driver.OnDemand {
		return reply.ToolResult
	}
	return reply.Injected
}

func (a *Actor) newTurn(prompt string) driver.Turn {
	turn := driver.Turn{Prompt: prompt, SessionID: a.Session, Timeout: a.Timeout}
	if turn.SessionID == "" {
		turn.SessionID = uuid.NewString()
	}
	return turn
}

func (a *Actor) config(ctx context.Context, argv []string) driver.Config {
	return driver.Config{
		Mode: a.Mode, Model: a.Model, Processes: &a.processes,
		Launch: func(turn driver.Turn) (driver.Command, error) {
			return a.launch(ctx, argv, hostfile.Values{
				"PROMPT": hostfile.Text(turn.Prompt), "MODEL_URL": hostfile.Text(turn.ModelURL), "SESSION_ID": hostfile.Text(turn.SessionID),
			})
		},
	}
}

// Turn sends one prompt, and starts the host if it is not running.
func (a *Actor) Turn(ctx context.Context, prompt string) (driver.Reply, error) {
	defer a.box.watchRoot(a.Role + " turn")()
	if a.driver == nil {
		a.driver = driver.New(a.Driver(), a.config(ctx, a.Host.Modes[a.Mode].Argv))
	}
	reply, err := a.driver.Turn(ctx, a.newTurn(prompt))
	return reply, a.judge(err)
}

// Manage calls the tool skill_manager.
func (a *Actor) Manage(ctx context.Context, arguments json.RawMessage) (driver.ToolResult, error) {
	defer a.box.watchRoot(a.Role + " manager")()
	argv, declared := a.Host.ManagerServer()
	if a.manager == nil {
		a.manager = driver.NewMCP(a.config(ctx, argv))
	}
	result, err := a.manager.Call(ctx, a.newTurn(""), "skill_manager", arguments)
	switch {
	case err != nil || result.Offered:
		return result, a.judge(err)
	case declared:
		return result, outcome.Fail("the tool skill_manager", "no such tool", "the %s's manager does not offer skill_manager", a.Role)
	}
	return result, outcome.NoManager("the host's MCP server does not offer skill_manager")
}

// Run runs a command with a turn's environment and directory. A failing
// status is no error, since commands are judged by their effect.
func (a *Actor) Run(ctx context.Context, argv []string, values hostfile.Values) (output driver.Output, status int, err error) {
	defer a.box.watchRoot(a.Role + " command")()
	command, err := a.launch(ctx, argv, values)
	if err == nil {
		output, err = a.processes.Run(ctx, command, nil, a.Timeout)
	}
	if failure, ok := errors.AsType[*driver.HostError](err); ok && failure.Trouble == driver.Exited {
		a.box.Note(a.Role+" command", failure.Message)
		return output, failure.Status, nil
	}
	return output, 0, a.judge(err)
}

// judge turns a driver's error into the verdict that it stands for.
func (a *Actor) judge(err error) error {
	if errors.Is(err, model.ErrUnavailable) {
		return outcome.Blocked("check the --model URL, SKILLSEARCH_E2E_MODEL and SKILLSEARCH_E2E_API_KEY", "%v", err)
	}
	if errors.Is(err, driver.ErrPrivileged) {
		return outcome.Blocked("run the kit as a user other than root", "%v", err)
	}
	failure, ok := errors.AsType[*driver.HostError](err)
	if _, judged := errors.AsType[*outcome.Error](err); !ok || judged {
		return err
	}
	got := failure.Message
	if failure.Stderr != "" {
		got += "; its stderr ends:\n" + failure.Stderr[max(0, len(failure.Stderr)-500):]
	}
	return &outcome.Error{Verdict: reports.Fail, Reason: fmt.Sprintf("the %s %s", a.Role, failure.Message), Want: "a completed turn", Got: got, Cause: failure}
}

// Restart ends the host as its agent would, and reports whether it left by itself. It starts again when next needed.
func (a *Actor) Restart() (willingly bool) {
	a.driver, a.manager = nil, nil
	return a.processes.Shutdown()
}

// Kill ends the host with no warning. It may be called during a turn, and Restart must follow that turn.
func (a *Actor) Kill() { a.processes.Kill() }

// Stderr is all that the host has written there.
func (a *Actor) Stderr() string { return a.processes.Stderr() }

// Streams returns the host's stderr, and then the text of each log file that the host file names.
func (a *Actor) Streams() []string {
	streams := []string{a.Stderr()}
	for _, pattern := range a.Host.Logs {
		paths, _ := filepath.Glob(a.inWorkDir(a.values().Expand(pattern))) // a bad pattern matches nothing
		for _, path := range paths {
			streams = append(streams, ReadFile(path))
		}
	}
	return streams
}
