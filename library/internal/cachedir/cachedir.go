// Package cachedir keeps files that can be rebuilt at any time, private to the
// user and within a fixed budget.
package cachedir

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	maxFiles = 256
	maxBytes = 512 << 20
	maxIdle  = 30 * 24 * time.Hour
	// touchAfter spares nearly every turn the write that records a file's use.
	touchAfter = time.Hour
	// Only names with these endings are ours to remove.
	fileSuffix = ".index"
	tempSuffix = ".index-partial"
)

// Dir is a cache directory, created on the first write. The empty Dir keeps nothing.
type Dir string

func (d Dir) path(name string) string { return filepath.Join(string(d), name+fileSuffix) }

// Open opens a cached file and returns its size.
func (d Dir) Open(name string) (*os.File, int64, error) {
	if d == "" {
		return nil, 0, fs.ErrNotExist
	}
	file, err := os.OpenFile(d.path(name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err == nil && (!info.Mode().IsRegular() || !isPrivate(info)) {
		err = fs.ErrPermission
	}
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	if now := time.Now(); now.Sub(info.ModTime()) > touchAfter {
		_ = os.Chtimes(file.Name(), now, now) // At worst the file is pruned early.
	}
	return file, info.Size(), nil
}

// Write replaces a cached file. It does not wait for the disk: readers check
// what they read, and a file that a crash has torn is rebuilt.
func (d Dir) Write(name string, fill func(io.Writer) error) error {
	temp, err := d.createTemp()
	if err != nil {
		return err
	}
	err = fill(temp)
	if err = errors.Join(err, temp.Close()); err == nil {
		// Renaming over an existing file would make ext4 flush the new one first.
		d.Remove(name)
		err = os.Rename(temp.Name(), d.path(name))
	}
	if err != nil {
		return errors.Join(err, os.Remove(temp.Name()))
	}
	return nil
}

func (d Dir) createTemp() (*os.File, error) {
	if d == "" {
		return nil, fs.ErrNotExist
	}
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return nil, err
	}
	return os.CreateTemp(string(d), "*"+tempSuffix)
}

// Remove drops a cached file, if it can.
func (d Dir) Remove(name string) {
	if d != "" {
		_ = os.Remove(d.path(name))
	}
}

// Prune removes what a killed writer left, and the files unused for longest
// until the rest fit the budget. The newest always stays.
func (d Dir) Prune() {
	entries, _ := os.ReadDir(string(d))
	var files []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		switch {
		case err != nil:
		case strings.HasSuffix(entry.Name(), fileSuffix):
			files = append(files, info)
		case strings.HasSuffix(entry.Name(), tempSuffix) && time.Since(info.ModTime()) > time.Minute:
			_ = os.Remove(filepath.Join(string(d), entry.Name()))
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for i, info := range files {
		total += info.Size()
		if i > 0 && (i >= maxFiles || total > maxBytes || time.Since(info.ModTime()) > maxIdle) {
			d.Remove(strings.TrimSuffix(info.Name(), fileSuffix))
		}
	}
}
