// Package disk names each step by which the library changes the root, so that
// its own tests can stop or fail any one of them.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/skillconform/skillconform/library/internal/atomicfile"
)

// parallelSyncs lets the file system's journal commit many files at once.
const parallelSyncs = 32

var copyBuffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// FS is the writing side of a file system.
type FS interface {
	MkdirAll(path string, perm fs.FileMode) error
	// Create writes a file that must not exist yet, without syncing it.
	Create(path string, perm fs.FileMode, content io.Reader) error
	Symlink(target, path string) error
	// SyncTree makes a file, or a folder and all in it, durable.
	SyncTree(path string) error
	// Rename is durable when it returns.
	Rename(from, to string) error
	// Exchange swaps two paths in one durable step, or fails with errors.ErrUnsupported.
	Exchange(a, b string) error
	// RemoveAll also removes read-only folders.
	RemoveAll(path string) error
	// AppendLine durably adds a line, first ending a last line that was cut short.
	AppendLine(path string, line []byte) error
	Stage(path string, perm fs.FileMode) (Staged, error)
}

// Staged is the next content of a file; see atomicfile.Pending.
type Staged interface {
	io.Writer
	Commit() error
	Discard()
}

// Replace is atomicfile.Write, in steps that go through files.
func Replace(files FS, path string, data []byte, perm fs.FileMode) error {
	staged, err := files.Stage(path, perm)
	if err != nil {
		return err
	}
	defer staged.Discard()
	if _, err := staged.Write(data); err != nil {
		return err
	}
	return staged.Commit()
}

// OS is the real file system.
type OS struct{}

func (OS) MkdirAll(path string, perm fs.FileMode) error { return os.MkdirAll(path, perm) }

func (OS) Symlink(target, path string) error { return os.Symlink(target, path) }

func (OS) Stage(path string, perm fs.FileMode) (Staged, error) { return atomicfile.Stage(path, perm) }

func (OS) Create(path string, perm fs.FileMode, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	buffer := copyBuffers.Get().(*[32 << 10]byte)
	defer copyBuffers.Put(buffer)
	// The wrapper hides the file's ReadFrom, which would allocate a buffer for every file.
	_, err = io.CopyBuffer(struct{ io.Writer }{file}, content, buffer[:])
	return errors.Join(err, file.Close())
}

func (OS) SyncTree(path string) error {
	var syncs errgroup.Group
	syncs.SetLimit(parallelSyncs)
	err := filepath.WalkDir(path, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			syncs.Go(func() error { atomicfile.SyncDir(path); return nil })
		case entry.Type().IsRegular():
			syncs.Go(func() error { return syncFile(path) })
		}
		return nil
	})
	return errors.Join(err, syncs.Wait())
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, syncAccess, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func (OS) Rename(from, to string) error { return syncedMove(os.Rename, from, to) }

func (OS) Exchange(a, b string) error { return syncedMove(exchange, a, b) }

func syncedMove(move func(from, to string) error, from, to string) error {
	if err := move(from, to); err != nil {
		return err
	}
	atomicfile.SyncDir(filepath.Dir(to))
	atomicfile.SyncDir(filepath.Dir(from))
	return nil
}

func (OS) RemoveAll(path string) error {
	if err := os.RemoveAll(path); !errors.Is(err, fs.ErrPermission) {
		return err
	}
	_ = filepath.WalkDir(path, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // The removal below reports what still stands in the way.
		}
		return nil
	})
	return os.RemoveAll(path)
}

func (OS) AppendLine(path string, line []byte) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return &fs.PathError{Op: "append to", Path: path, Err: errors.New("not a regular file")}
	}
	var last [1]byte
	if _, err := file.ReadAt(last[:], info.Size()-1); err == nil && last[0] != '\n' {
		line = append([]byte("\n"), line...)
	}
	if _, err := file.Write(line); err != nil {
		return err
	}
	atomicfile.SyncDir(filepath.Dir(path))
	return file.Sync()
}
