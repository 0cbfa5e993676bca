package driver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// flushGrace is ample for a process that only has to flush and leave.
const flushGrace = 300 * time.Millisecond

// process is a host in a process group of its own.
type process struct {
	cmd            *exec.Cmd
	stdin          *os.File
	stdout, stderr *output
	exited         chan struct{}
	// gone is set once the group is empty, since its number may then be given to another.
	gone atomic.Bool
	note func(label, text string)
}

func startProcess(command Command, note func(label, text string)) (*process, error) {
	cmd := exec.Command(command.Argv[0], command.Argv[1:]...)
	cmd.Dir, cmd.Env = command.Dir, command.Env
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	p := &process{cmd: cmd, exited: make(chan struct{}), note: note}

	hostIn, stdin, inErr := os.Pipe()
	stdout, hostOut, outErr := newOutput()
	stderr, hostErr, errErr := newOutput()
	if err := errors.Join(inErr, outErr, errErr); err != nil {
		return nil, err
	}
	p.stdin, p.stdout, p.stderr = stdin, stdout, stderr
	cmd.Stdin, cmd.Stdout, cmd.Stderr = hostIn, hostOut, hostErr
	defer hostIn.Close()
	defer hostOut.Close()
	defer hostErr.Close()

	note("start", strings.Join(command.Argv, " "))
	start := cmd.Start
	if command.Unprivileged {
		start = func() error { return startUnprivileged(cmd) }
	}
	if err := start(); err != nil {
		p.closePipes()
		return nil, startFailure(err)
	}
	go func() {
		_ = cmd.Wait() // the status is read from ProcessState
		p.gone.Store(errors.Is(syscall.Kill(-cmd.Process.Pid, 0), syscall.ESRCH))
		close(p.exited)
	}()
	return p, nil
}

// startFailure keeps a machine that ran out of something apart from a bad command.
func startFailure(err error) error {
	for _, notTheHost := range []error{syscall.EAGAIN, syscall.ENOMEM, syscall.EMFILE, syscall.ENFILE, ErrPrivileged} {
		if errors.Is(err, notTheHost) {
			return err
		}
	}
	return &HostError{Trouble: NotStarted, Message: "cannot be started: " + err.Error()}
}

// send ignores a failed write: whether a host that does not read is at fault shows in its reply.
func (p *process) send(ctx context.Context, message []byte) {
	p.note("stdin", string(message))
	deadline, _ := ctx.Deadline()
	_ = p.stdin.SetWriteDeadline(deadline)
	_, _ = p.stdin.Write(append(message, '\n'))
}

// nextLine waits for a line that is not blank.
func (p *process) nextLine(ctx context.Context) ([]byte, error) {
	for exited := false; ; {
		line, ok := p.stdout.line()
		switch {
		case ok && len(bytes.TrimSpace(line)) == 0:
			continue
		case ok:
			p.note("stdout", string(line))
			return line, nil
		case p.stdout.overflowed():
			return nil, p.flooded()
		case exited:
			return nil, p.failure(Exited, "ended ("+p.cmd.ProcessState.String()+") without answering")
		}
		select {
		case <-p.stdout.grew:
		case <-p.exited:
			exited = true
		case <-ctx.Done():
			return nil, p.interrupted(ctx, "gave no answer")
		}
	}
}

// awaitExit waits for the process alone: what it left running may stay until the host is stopped.
func (p *process) awaitExit(ctx context.Context) (stdout string, err error) {
	for {
		select {
		case <-p.stdout.grew:
			if !p.stdout.overflowed() {
				continue
			}
		case <-p.exited:
		case <-ctx.Done():
			return "", p.interrupted(ctx, "did not end")
		}
		stdout = p.stdout.text()
		p.note("stdout", stdout)
		switch {
		case p.stdout.overflowed():
			return "", p.flooded()
		case !p.cmd.ProcessState.Success():
			return stdout, p.failure(Exited, "failed ("+p.cmd.ProcessState.String()+")")
		}
		return stdout, nil
	}
}

func (p *process) flooded() error {
	defer p.kill()
	return p.failure(Noise, fmt.Sprintf("printed more than the limit of %d MiB", MaxOutput>>20))
}

// lateError is the cause of a context that reached the host's deadline.
type lateError time.Duration

func (e lateError) Error() string {
	return "within " + time.Duration(e).Round(time.Millisecond).String()
}

func withDeadline(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, timeout, lateError(timeout))
}

// interrupted blames the host for its own deadline only, not for Ctrl-C.
func (p *process) interrupted(ctx context.Context, what string) error {
	defer p.kill()
	late, ok := errors.AsType[lateError](context.Cause(ctx))
	switch {
	case !ok:
		return ctx.Err()
	case p.answersAtEndOfInput():
		return p.failure(Buffered, what+" "+late.Error()+", and then wrote it when its input ended: it buffers its input or output")
	}
	return p.failure(TimedOut, what+" "+late.Error())
}

// answersAtEndOfInput tells a resident host that forgot to flush from one that hangs.
func (p *process) answersAtEndOfInput() bool {
	before := p.stdout.written()
	return p.endInput(flushGrace) && p.stdout.written() > before
}

// endInput closes stdin if it is still open, and reports whether the process then left in time.
func (p *process) endInput(grace time.Duration) bool {
	if p.stdin.Close() != nil {
		return false
	}
	select {
	case <-p.exited:
		return true
	case <-time.After(grace):
		return false
	}
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

func (p *process) failure(trouble Trouble, message string) *HostError {
	failure := &HostError{Trouble: trouble, Message: message, Stdout: p.stdout.text(), Stderr: p.stderr.text()}
	if trouble == Exited {
		failure.Status = p.cmd.ProcessState.ExitCode()
	}
	return failure
}

func (p *process) kill() {
	if !p.gone.Load() {
		_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
		_ = p.cmd.Process.Kill() // it may have left its group
	}
	<-p.exited
	p.gone.Store(true)
}

func (p *process) closePipes() {
	_ = errors.Join(p.stdin.Close(), p.stdout.pipe.Close(), p.stderr.pipe.Close())
}
