// Package registry reads and edits registry.json, where hosts name their skills
// directories and where the user hides one host from the others.
//
// Reading takes no lock. An edit keeps unknown keys and their order, and never
// replaces a file that it could not read, since that file may hold opt-outs.
package registry

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/skillconform/skillconform/library/internal/disk"
	"github.com/skillconform/skillconform/library/internal/fsprobe"
	"github.com/skillconform/skillconform/library/internal/jsonfile"
)

const (
	// FileName is the registry's name in the root.
	FileName = "registry.json"
	// MaxBytes is the size of the largest registry that is read or written.
	MaxBytes = 1 << 20
)

var (
	// ErrUnreadable is wrapped by every failure to understand the file.
	ErrUnreadable = errors.New("the registry cannot be read and is left as it is")
	// ErrUnknownHost reports an id that has no entry.
	ErrUnknownHost = errors.New("no such host in the registry")
)

// Registry is the registry of one root. It is safe for concurrent use.
type Registry struct {
	path  string
	files disk.FS
	// last spares the read of an unchanged file, which every turn asks for twice.
	last atomic.Pointer[reading]
}

type reading struct {
	stamp fsprobe.Stamp
	hosts Hosts
}

// New returns the registry of root, touching nothing.
func New(root string) *Registry {
	return &Registry{path: filepath.Join(root, FileName), files: disk.OS{}}
}

// Path returns the file's path.
func (r *Registry) Path() string { return r.path }

// Read returns the entries. A missing or empty file names no hosts; one that
// cannot be read names none either, and the error wraps ErrUnreadable.
func (r *Registry) Read() (Hosts, error) {
	started, info, last := time.Now(), fsprobe.Stat(r.path), r.last.Load()
	if last == nil || last.stamp != info.Stamp() {
		doc, err := r.load()
		if err != nil {
			return Hosts{}, err
		}
		last = &reading{info.StampAt(started), doc.hosts()}
		// Every absence has one stamp, and the file may have been there for a moment.
		if info.Errno == 0 {
			r.last.Store(last)
		}
	}
	return Hosts{slices.Clone(last.hosts.Entries), last.hosts.hidden}, nil
}

// Register makes the entry of id name dir, made absolute, and keeps its opt-out.
// When the entry is right already, that costs one read at most: no lock and no write.
// It returns the entries, which are usable even if they could not be written.
func (r *Registry) Register(id, dir string) (Hosts, error) {
	id, dir = strings.TrimSpace(id), strings.TrimSpace(dir)
	if id == "" || dir == "" {
		return Hosts{}, errors.New("a host needs an id and a directory to register")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Hosts{}, err
	}
	hosts, err := r.Read()
	if own, found := hosts.Find(id); err != nil || found && filepath.Clean(own.Dir) == dir {
		return hosts, err
	}
	return r.edit(func(doc *document) (bool, error) {
		// Either would read back as another text, and be written again on every turn.
		if !utf8.ValidString(id+dir) || dir != strings.TrimSpace(dir) {
			return false, fmt.Errorf("cannot register %q at %q: both must be UTF-8 with no blank at the end", id, dir)
		}
		return doc.register(id, dir), nil
	})
}

// SetEnabled shows a host's directory to the others, or hides it.
func (r *Registry) SetEnabled(id string, enabled bool) error {
	_, err := r.edit(func(doc *document) (bool, error) { return doc.setEnabled(strings.TrimSpace(id), enabled) })
	return err
}

// Remove deletes every entry of id. A host that still runs registers again, enabled.
func (r *Registry) Remove(id string) error {
	id = strings.TrimSpace(id)
	_, err := r.edit(func(doc *document) (bool, error) {
		if id == "" || !doc.remove(func(entry Entry) bool { return entry.ID == id }) {
			return false, doc.unknownHost(id)
		}
		return true, nil
	})
	return err
}

func (r *Registry) load() (*document, error) {
	raw, err := jsonfile.ReadBytes(r.path, MaxBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	doc, err := parse(raw)
	if err != nil {
		return nil, fmt.Errorf("%w: %s: %w; correct it, or run `skillsearch doctor --fix`", ErrUnreadable, r.path, err)
	}
	return doc, nil
}
