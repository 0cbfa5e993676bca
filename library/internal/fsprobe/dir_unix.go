//go:build unix

package fsprobe

import (
	"errors"

	"golang.org/x/sys/unix"
)

// Dir is an open directory. Paths below it are resolved from its handle, which
// spares the kernel the walk down from the top.
type Dir struct{ fd int }

// Open opens a directory.
func Open(path string) (Dir, error) {
	for {
		fd, err := unix.Open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
		if !errors.Is(err, unix.EINTR) {
			return Dir{fd}, err
		}
	}
}

// Close releases the handle.
func (d Dir) Close() { _ = unix.Close(d.fd) }

// Stat probes an absolute path.
func Stat(path string) Info { return Dir{unix.AT_FDCWD}.Stat(path) }

// Stat probes a slash-separated path below the directory.
func (d Dir) Stat(path string) Info {
	var stat unix.Stat_t
	err := d.fstatat(path, &stat, unix.AT_SYMLINK_NOFOLLOW)
	isLink := err == nil && stat.Mode&unix.S_IFMT == unix.S_IFLNK
	if isLink {
		err = d.fstatat(path, &stat, 0)
	}
	if err != nil {
		return Info{Errno: errnoOf(err), IsLink: isLink}
	}
	return Info{
		IsLink:     isLink,
		IsDir:      stat.Mode&unix.S_IFMT == unix.S_IFDIR,
		HardLinked: stat.Nlink > 1,
		ID:         FileID{uint64(stat.Dev), stat.Ino}, //nolint:unconvert // Dev is 32 bits on macOS.
		size:       stat.Size,
		modified:   stat.Mtim.Nano(),
		changed:    stat.Ctim.Nano(),
	}
}

func (d Dir) fstatat(path string, stat *unix.Stat_t, flags int) error {
	for {
		if err := unix.Fstatat(d.fd, path, stat, flags); err == nil || !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}
