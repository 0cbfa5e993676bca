// Package driver talks to any host as its agent would: as a hook, a resident
// line server, an MCP server or a whole headless agent.
package driver

import (
	"context"
	"fmt"
	"time"

	"github.com/skillconform/skillconform/hostsim/model"
)

// Kind names a driver.
type Kind string

const (
	Hook  Kind = "hook"
	Lines Kind = "lines"
	MCP   Kind = "mcp"
	Agent Kind = "agent"
)

// Mode is the way in which skills reach the model.
type Mode string

const (
	Auto     Mode = "auto"
	OnDemand Mode = "on_demand"
)

// Modes lists both, in the order of reports.
var Modes = []Mode{Auto, OnDemand}

// Command is a process to start.
type Command struct {
	Argv []string
	Dir  string
	Env  []string
	// Unprivileged makes file permissions bind the process, also when the kit runs as root.
	Unprivileged bool
}

// Turn is one prompt.
type Turn struct {
	Prompt    string
	SessionID string
	// ModelURL is set by the agent driver, for its command.
	ModelURL string
	// Timeout bounds the host's part of the turn, its start included.
	Timeout time.Duration
}

// Reply is what one turn brought.
type Reply struct {
	// Injected and ToolResult are the two channels to the model.
	Injected, ToolResult string
	// ToolOffered tells whether skill_search was on offer, and ToolError whether its result was an error.
	ToolOffered, ToolError bool
	// Queries are what the tool was asked.
	Queries []string
	// Blocked is set when the prompt was kept from the model, and ToUser is then what the user saw.
	Blocked bool
	ToUser  string
	// Answer is the reply of a model in the loop.
	Answer string
}

// Driver takes turns with one host, which it starts when first needed. It is not for concurrent use.
type Driver interface {
	Turn(ctx context.Context, turn Turn) (Reply, error)
}

// Config is what every driver needs.
type Config struct {
	Mode Mode
	// Launch prepares each start of the host.
	Launch func(Turn) (Command, error)
	// Model is in the loop unless nil.
	Model model.Model
	// Processes owns whatever the driver starts.
	Processes *Processes
}

// New returns a driver of the given kind.
func New(kind Kind, config Config) Driver {
	var direct Driver
	switch kind {
	case Agent:
		return agentDriver{config}
	case MCP:
		direct = NewMCP(config)
	case Lines:
		direct = &linesDriver{Config: config}
	default:
		direct = hookDriver{config}
	}
	if config.Model == nil {
		return direct
	}
	return modelLoop{config, direct}
}

// Trouble is a way in which a host fails to take a turn at all.
type Trouble int

const (
	// NotStarted: the command cannot be run.
	NotStarted Trouble = iota + 1
	// Exited: a failing status, or the end of a process that should stay.
	Exited
	// TimedOut: no answer, or no end, within the deadline.
	TimedOut
	// Buffered: an answer that came only when the input ended.
	Buffered
	// Noise: output that is no part of the protocol.
	Noise
	// Violation: a message that the protocol does not allow.
	Violation
)

// HostError is the host's fault. Any other error of a driver is the kit's or the model's.
type HostError struct {
	Trouble Trouble
	Message string
	// Status is the exit status, where the trouble is Exited.
	Status int
	// Stdout and Stderr are what the process had printed, and not yet had read as a reply.
	Stdout, Stderr string
}

func (e *HostError) Error() string { return e.Message }

func violation(format string, args ...any) *HostError {
	return &HostError{Trouble: Violation, Message: fmt.Sprintf(format, args...)}
}
