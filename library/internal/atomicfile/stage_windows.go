package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// stagedFile stands in for renameio, which has nothing on Windows.
type stagedFile struct {
	*os.File
	target    string
	committed bool
}

// stage ignores the permissions: a Windows file inherits its folder's.
func stage(target string, _ fs.FileMode) (*stagedFile, error) {
	file, err := os.CreateTemp(filepath.Dir(target), "."+filepath.Base(target)+"*")
	if err != nil {
		return nil, err
	}
	return &stagedFile{File: file, target: target}, nil
}

// CloseAtomicallyReplace closes first, because an open file cannot be renamed.
func (f *stagedFile) CloseAtomicallyReplace() error {
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	err := os.Rename(f.Name(), f.target)
	f.committed = err == nil
	return err
}

// Cleanup removes the staged file unless it was committed.
func (f *stagedFile) Cleanup() error {
	if f.committed {
		return nil
	}
	f.Close()
	return os.Remove(f.Name())
}
