// Package sandbox is the small world of one scenario or story: a home, a
// root, the hosts in it, and the evidence that they leave.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/skillconform/skillconform/steps/contract"
)

// Catalogs says where hosts find their catalogues.
type Catalogs struct {
	// StubURL is a running stub. Hosts always get one, since a blank endpoint means a public catalogue.
	StubURL string
	// LiveHub, if set, takes the place of the stub's hub, with LiveKey as its API key.
	LiveHub, LiveKey string
}

// Sandbox is a directory tree that belongs to one case.
type Sandbox struct {
	Dir, Home string
	// Root is where hosts should find the library.
	Root     string
	Catalogs Catalogs

	actors []*Actor

	mu         sync.Mutex
	transcript capped
	changes    capped
}

// NewBase makes the folder that holds the sandboxes of a run. It is a real
// path, since some hosts stay silent when started through a link.
func NewBase() (string, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err == nil {
		temp, err = filepath.EvalSymlinks(temp)
	}
	if err != nil {
		return "", fmt.Errorf("the temporary directory: %w", err)
	}
	for dir := temp; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return "", fmt.Errorf("the temporary directory lies in the Git repository %s, which hosts would take for their project: set TMPDIR to a folder outside it", dir)
		}
		if dir == filepath.Dir(dir) {
			return os.MkdirTemp(temp, "skillconform-")
		}
	}
}

// New lays out a sandbox in dir. The root is not the default one, so that a host that ignores the variable is found out.
func New(dir string, catalogs Catalogs) (*Sandbox, error) {
	s := &Sandbox{Dir: dir, Home: filepath.Join(dir, "home"), Root: filepath.Join(dir, "library"), Catalogs: catalogs}
	return s, errors.Join(os.MkdirAll(s.Skills(), 0o755), os.MkdirAll(s.Home, 0o755), os.MkdirAll(s.temp(), 0o755))
}

func (s *Sandbox) temp() string { return filepath.Join(s.Dir, "tmp") }

// Skills is the shared directory.
func (s *Sandbox) Skills() string { return filepath.Join(s.Root, "skills") }

// Registry is the path of registry.json.
func (s *Sandbox) Registry() string { return filepath.Join(s.Root, contract.RegistryFile) }

// Close ends every host and forgets their catalogues. The files stay, for Remove.
func (s *Sandbox) Close(ctx context.Context) {
	for _, actor := range s.actors {
		actor.Kill()
		if actor.started.Load() {
			_ = actor.Catalog.Delete(context.WithoutCancel(ctx)) // a stub that is gone holds nothing
		}
	}
}

// Remove deletes a tree, also where a scenario or a host took permissions away.
func Remove(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // a failure shows in the removal
		}
		return nil
	})
	return os.RemoveAll(dir)
}

// WriteFile creates the folders on the way.
func WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
