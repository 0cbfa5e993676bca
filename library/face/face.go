// Package face holds what the hook, lines, MCP and command-line faces share: the program that they run in, and how a turn is taken.
package face

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/render"
	"github.com/skillconform/skillconform/library/settings"
)

// Program is all that a face knows of the process. A face reads no global state.
type Program struct {
	// Name starts each line on stderr.
	Name    string
	Version string

	Stdin          io.Reader
	Stdout, Stderr io.Writer

	// Sources are the environment, the working directory and the program's own configuration.
	settings.Sources
	Open engine.Opener
}

// Warn writes one line on stderr for each message.
func (p Program) Warn(messages ...string) {
	for _, message := range messages {
		fmt.Fprintf(p.Stderr, "%s: %s\n", p.Name, render.Path(message))
	}
}

// Start opens the engine and names the settings that it ignores.
func (p Program) Start() (*Host, error) {
	opened, err := p.Open(settings.Resolve(p.Sources))
	if err != nil {
		return nil, err
	}
	p.Warn(opened.Settings().Warnings...)
	return &Host{Program: p, Engine: opened}, nil
}

// Host is a program with its engine open.
type Host struct {
	Program
	Engine engine.Engine
}

// Mode is the mode in force.
func (h *Host) Mode() settings.Mode { return h.Engine.Settings().Mode }

// Register joins the registry. A host that cannot still takes its turns.
func (h *Host) Register(ctx context.Context) {
	if err := h.Engine.Register(ctx); err != nil {
		h.Warn(err.Error())
	}
}

// Take registers, takes a turn and writes its warnings.
func (h *Host) Take(ctx context.Context, req engine.TurnRequest) (engine.Turn, error) {
	unregistered := h.Engine.Register(ctx)
	turn, err := h.Engine.Turn(ctx, req)
	// A corrupt registry troubles both, and is named once.
	if unregistered != nil && !slices.Contains(turn.Warnings, unregistered.Error()) {
		h.Warn(unregistered.Error())
	}
	h.Warn(turn.Warnings...)
	return turn, err
}

// Sent records bodies that reached the model. If that fails they are only sent again.
func (h *Host) Sent(session string, skills []engine.Skill) {
	if session == "" || len(skills) == 0 {
		return
	}
	if err := h.Engine.Remember(session, skills); err != nil {
		h.Warn(err.Error())
	}
}

// Guard runs work and returns its panic, if any, as an error.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}
