// Package install keeps catalogue skills in the root's skills/ folder.
//
// A skill is unpacked outside skills/, synced, and switched in by a rename, so a
// reader needs no lock and never sees half of one. Whatever is replaced or removed
// and may hold the user's work goes to the trash.
package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/skillconform/skillconform/library/internal/disk"
)

// The refusals that callers tell apart. Errors wrap them, and name the way out.
var (
	ErrNotInstalled = errors.New("not installed")
	ErrUninstalled  = errors.New("uninstalled by the user")
	ErrEdited       = errors.New("changed by the user")
	ErrConflict     = errors.New("a different skill with this origin is installed")
	ErrBundle       = errors.New("the bundle is refused")
)

// Store is the installs under one root. It is safe for concurrent use, by
// goroutines and by processes.
type Store struct {
	root     string
	rootPerm fs.FileMode
	files    disk.FS
}

// New returns the store that all hosts share in root, touching nothing.
func New(root string) *Store { return &Store{root: root, rootPerm: 0o755, files: disk.OS{}} }

// NewPrivate returns the store of a host with sharing off: a folder of its own in
// cacheDir, the program's cache directory, that only the user can read.
func NewPrivate(cacheDir, hostID string) *Store {
	root := filepath.Join(cacheDir, "private", sanitise(hostID, "_-", sourceLength)+folderSuffix(hostID))
	return &Store{root: root, rootPerm: 0o700, files: disk.OS{}}
}

// Root returns the folder that holds skills/, the log and the trash.
func (s *Store) Root() string { return s.root }

// SkillsDir returns the folder that holds the installs. It need not exist.
func (s *Store) SkillsDir() string { return filepath.Join(s.root, "skills") }

// exists is true unless path is known to be missing: a doubt must not pass for a free place.
func exists(path string) bool {
	_, err := os.Lstat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// children returns the paths in dir, in order. A missing folder has none.
func children(dir string) ([]string, error) {
	return childrenWhere(dir, func(string) bool { return true })
}

// childrenWhere filters before it sorts, which is most of the cost of a large folder.
func childrenWhere(dir string, wanted func(name string) bool) ([]string, error) {
	folder, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_NONBLOCK, 0) // It may be a named pipe.
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	names, err := folder.Readdirnames(0)
	var paths []string
	for _, name := range names {
		if wanted(name) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	slices.Sort(paths)
	return paths, err
}
