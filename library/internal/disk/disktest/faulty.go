// Package disktest lets the library's tests interrupt its writes, and run without privileges.
package disktest

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/skillconform/skillconform/library/internal/disk"
)

// Fault is what happens at the chosen step.
type Fault string

const (
	// Killed stops that step half way, and no later step does anything.
	Killed Fault = "killed"
	// FullOnce fails that step alone.
	FullOnce Fault = "disk full once"
	// FullFromThen fails that step and every later one, removals aside.
	FullFromThen Fault = "disk full from then on"
)

// ErrKilled is what a process that is dead gets from every step.
var ErrKilled = errors.New("the process was killed")

// Faulty is a real file system with one fault. It syncs nothing, to be quick, but
// knows what a real one would not have synced yet. The zero value never fails.
type Faulty struct {
	Fault Fault
	// At counts steps from 1.
	At int
	// NoExchange takes the atomic exchange away.
	NoExchange bool
	// Before, if set, runs ahead of every step.
	Before func(step, path string)
	// MovedUnsynced collects where each rename put data that was not synced.
	MovedUnsynced []string

	disk.OS
	steps    int
	unsynced []string
}

// EveryStep calls run with each fault at each step, until run takes no such step.
func EveryStep(t *testing.T, run func(t *testing.T, files *Faulty)) {
	for _, fault := range []Fault{Killed, FullOnce, FullFromThen} {
		t.Run(string(fault), func(t *testing.T) {
			for at := 1; ; at++ {
				files := &Faulty{Fault: fault, At: at}
				run(t, files)
				if t.Failed() || at == 1 && !files.Struck() {
					t.Fatalf("at step %d of %d", at, files.steps)
				}
				if !files.Struck() {
					return
				}
			}
		})
	}
}

// Struck reports that the fault's step was reached.
func (f *Faulty) Struck() bool { return f.At > 0 && f.steps >= f.At }

// step runs whole, or at the fault half (which may be nil) and fails.
func (f *Faulty) step(name, path string, whole func() error, half func()) error {
	if f.Before != nil {
		f.Before(name, path)
	}
	f.steps++
	if !f.Struck() || f.steps > f.At && (f.Fault == FullOnce || f.Fault == FullFromThen && name == "remove") {
		return whole()
	}
	if f.steps == f.At && half != nil {
		half()
	}
	if f.Fault == Killed {
		return ErrKilled
	}
	return &fs.PathError{Op: name, Path: path, Err: syscall.ENOSPC}
}

func (f *Faulty) MkdirAll(path string, perm fs.FileMode) error {
	return f.step("mkdir", path, func() error { return f.OS.MkdirAll(path, perm) }, nil)
}

func (f *Faulty) Create(path string, perm fs.FileMode, content io.Reader) error {
	f.unsynced = append(f.unsynced, path)
	return f.step("create", path,
		func() error { return f.OS.Create(path, perm, content) },
		func() { _ = f.OS.Create(path, perm, io.LimitReader(content, 3)) })
}

func (f *Faulty) Symlink(target, path string) error {
	return f.step("link", path, func() error { return f.OS.Symlink(target, path) }, nil)
}

func (f *Faulty) SyncTree(path string) error {
	return f.step("sync", path, func() error { f.takeUnsynced(path); return nil }, nil)
}

func (f *Faulty) takeUnsynced(tree string) (found bool) {
	for at, path := range f.unsynced {
		if strings.HasPrefix(path, tree) {
			f.unsynced[at], found = "", true
		}
	}
	return found
}

func (f *Faulty) Rename(from, to string) error {
	return f.step("rename", to, func() error {
		if f.takeUnsynced(from) {
			f.MovedUnsynced = append(f.MovedUnsynced, to)
		}
		return os.Rename(from, to)
	}, nil)
}

func (f *Faulty) Exchange(a, b string) error {
	if f.NoExchange {
		return errors.ErrUnsupported
	}
	return f.step("exchange", b, func() error { return f.OS.Exchange(a, b) }, nil)
}

func (f *Faulty) RemoveAll(path string) error {
	return f.step("remove", path, func() error { return f.OS.RemoveAll(path) }, func() {
		_ = filepath.WalkDir(path, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "SKILL.md" {
				return os.Remove(path)
			}
			return nil
		})
	})
}

func (f *Faulty) AppendLine(path string, line []byte) error {
	return f.step("append", path,
		func() error { return f.OS.AppendLine(path, line) },
		func() { _ = f.OS.AppendLine(path, line[:len(line)/2]) })
}

func (f *Faulty) Stage(path string, perm fs.FileMode) (disk.Staged, error) {
	staged := &faultyStaged{files: f, path: path}
	return staged, f.step("stage", path, func() (err error) {
		staged.real, err = f.OS.Stage(path, perm)
		return err
	}, nil)
}

type faultyStaged struct {
	files *Faulty
	path  string
	real  disk.Staged
}

func (s *faultyStaged) Write(data []byte) (written int, err error) {
	err = s.files.step("write", s.path,
		func() (err error) { written, err = s.real.Write(data); return err },
		func() { written, _ = s.real.Write(data[:len(data)/2]) })
	return written, err
}

func (s *faultyStaged) Commit() error { return s.files.step("commit", s.path, s.real.Commit, nil) }

func (s *faultyStaged) Discard() {
	if s.files.Fault != Killed || !s.files.Struck() {
		s.real.Discard()
	}
}
