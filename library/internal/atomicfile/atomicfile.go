// Package atomicfile replaces a file so that a reader, or the next run after a
// power cut, finds the old bytes or the new ones and nothing in between.
package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is the number of links that Linux follows before it reports a loop.
const maxLinks = 40

// Write replaces the file at path with data, or creates it with perm less the
// umask. An existing file keeps its permissions, and a symlink stays a symlink.
// The folder must exist.
func Write(path string, data []byte, perm fs.FileMode) error {
	pending, err := Stage(path, perm)
	if err != nil {
		return err
	}
	defer pending.Discard()
	if _, err := pending.Write(data); err != nil {
		return err
	}
	return pending.Commit()
}

// Pending is the next content of a file, staged beside it.
type Pending struct {
	file   *stagedFile
	target string
}

// Stage begins what Write does in one call. The caller must Discard the result,
// which is harmless after Commit.
func Stage(path string, perm fs.FileMode) (*Pending, error) {
	target, err := resolve(path)
	if err != nil {
		return nil, err
	}
	file, err := stage(target, perm)
	if err != nil {
		return nil, fmt.Errorf("write %s: %w", path, err)
	}
	return &Pending{file: file, target: target}, nil
}

// Write adds to the staged content.
func (p *Pending) Write(data []byte) (int, error) { return p.file.Write(data) }

// Commit syncs the staged content and switches it in.
func (p *Pending) Commit() error {
	if err := p.file.CloseAtomicallyReplace(); err != nil {
		return err
	}
	SyncDir(filepath.Dir(p.target))
	return nil
}

// Discard removes the staged content unless it was committed.
func (p *Pending) Discard() { _ = p.file.Cleanup() }

// SyncDir makes the names in a folder durable. It is best effort, since Windows
// and some network file systems cannot sync a folder.
func SyncDir(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// Leftovers lists what killed writers staged for path. Only a caller that
// excludes other writers may remove them.
func Leftovers(path string) []string {
	target, err := resolve(path)
	if err != nil {
		return nil
	}
	dir, name := filepath.Split(target)
	entries, _ := os.ReadDir(dir)
	var found []string
	for _, entry := range entries {
		serial, ok := strings.CutPrefix(entry.Name(), "."+name)
		if ok && serial != "" && strings.Trim(serial, "0123456789") == "" {
			found = append(found, filepath.Join(dir, entry.Name()))
		}
	}
	return found
}

// resolve follows links to the file to replace, which need not exist yet.
func resolve(path string) (string, error) {
	current := path
	for range maxLinks {
		// Split, unlike Dir, does not fold a ".." that comes after a link.
		dir, name := filepath.Split(current)
		dir, err := filepath.EvalSymlinks(dir + ".")
		if err != nil {
			return "", fmt.Errorf("write %s: %w", path, err)
		}
		current = filepath.Join(dir, name)
		info, err := os.Lstat(current)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return current, nil
		case err != nil:
			return "", err
		case info.Mode().IsRegular():
			return current, nil
		case info.Mode()&fs.ModeSymlink == 0:
			return "", fmt.Errorf("write %s: it is not a regular file", path)
		}
		if current, err = os.Readlink(current); err != nil {
			return "", err
		}
		if !filepath.IsAbs(current) {
			current = dir + string(filepath.Separator) + current
		}
	}
	return "", fmt.Errorf("write %s: its symbolic links form a loop", path)
}
