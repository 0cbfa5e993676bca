package driver

import (
	"context"
	"errors"
	"strings"
	"sync"
	"time"
)

// ErrPrivileged marks a kit that runs as root and cannot shed root's right to read everything.
var ErrPrivileged = errors.New("cannot start a process that file permissions bind")

// shutdownGrace lets a resident host save its state after its input ends, as agents do before they kill it.
const shutdownGrace = 2 * time.Second

// Processes owns all that was started for one host. It is safe for concurrent use.
type Processes struct {
	// Note records traffic for the transcript.
	Note func(label, text string)

	mu      sync.Mutex
	running []*process
	stderr  strings.Builder
}

func (ps *Processes) start(command Command) (*process, error) {
	p, err := startProcess(command, ps.Note)
	if err != nil {
		return nil, err
	}
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.running = append(ps.running, p)
	return p, nil
}

// Output is what a command printed.
type Output struct{ Stdout, Stderr string }

// Run runs a command to its end. With a HostError for a failing status, the output is still whole.
func (ps *Processes) Run(ctx context.Context, command Command, stdin []byte, timeout time.Duration) (Output, error) {
	ctx, cancel := withDeadline(ctx, timeout)
	defer cancel()
	p, err := ps.start(command)
	if err != nil {
		return Output{}, err
	}
	if stdin != nil {
		p.send(ctx, stdin)
	}
	_ = p.stdin.Close()
	stdout, err := p.awaitExit(ctx)
	return Output{stdout, p.stderr.text()}, err
}

// Stderr returns what the processes have written to stderr so far, in the order of their starts.
func (ps *Processes) Stderr() string {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	text := ps.stderr.String()
	for _, p := range ps.running {
		text += p.stderr.text()
	}
	return text
}

// Shutdown ends the input of every process, and kills what has not left soon after. It reports whether all left by themselves.
func (ps *Processes) Shutdown() (willingly bool) { return ps.stop(shutdownGrace) }

// Kill ends every process group at once.
func (ps *Processes) Kill() { ps.stop(0) }

func (ps *Processes) stop(grace time.Duration) (willingly bool) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	willingly = true
	for _, p := range ps.running {
		if grace > 0 && p.running() {
			willingly = p.endInput(grace) && willingly
		}
		p.kill()
		if ps.stderr.Len() < MaxOutput {
			ps.stderr.WriteString(p.stderr.text())
		}
		p.closePipes()
	}
	ps.running = nil
	return willingly
}
