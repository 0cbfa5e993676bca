package install

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/skillconform/skillconform/library/internal/disk"
)

// TrashDir returns the folder for removed work. Only the user empties it.
func (s *Store) TrashDir() string { return filepath.Join(s.root, "trash") }

// Trash moves a file, folder or link (not its target) into a new dated folder in the
// trash, from any file system, and returns its new path.
func (s *Store) Trash(path string) (string, error) {
	path = filepath.Clean(path)
	if _, err := os.Lstat(path); err != nil {
		return "", err
	}
	slot := filepath.Join(s.TrashDir(), time.Now().UTC().Format("20060102-150405-")+strings.ToLower(rand.Text()[:8]))
	kept := filepath.Join(slot, filepath.Base(path))
	// What comes here may have been private where it was.
	err := s.files.MkdirAll(slot, 0o700)
	if err == nil {
		err = s.files.Rename(path, kept)
	}
	if errors.Is(err, disk.ErrCrossDevice) {
		if err = s.copyTree(path, kept); err == nil {
			return kept, s.files.RemoveAll(path)
		}
	}
	if err != nil {
		// A rename over a network may have happened in spite of its error.
		if _, statErr := os.Lstat(path); statErr == nil {
			_ = s.files.RemoveAll(slot)
		}
		return "", fmt.Errorf("cannot move %s to the trash: %w", path, err)
	}
	return kept, nil
}

// copyTree makes a durable copy. Unlike os.CopyFS it also takes a lone file or link.
func (s *Store) copyTree(from, to string) error {
	err := filepath.Walk(from, func(path string, info fs.FileInfo, err error) error {
		copied := to + strings.TrimPrefix(path, from)
		switch {
		case err != nil:
			return err
		case info.IsDir():
			return s.files.MkdirAll(copied, info.Mode().Perm()|0o700)
		case info.Mode().Type() == fs.ModeSymlink:
			target, err := os.Readlink(path)
			if err != nil {
				return err
			}
			return s.files.Symlink(target, copied)
		case !info.Mode().IsRegular():
			return nil // A pipe or a socket has no content to keep.
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		return s.files.Create(copied, info.Mode().Perm()|0o600, file)
	})
	if err != nil {
		return err
	}
	return s.files.SyncTree(filepath.Dir(to))
}
