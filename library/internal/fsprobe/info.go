// Package fsprobe tells, with one system call a path, whether a file has changed.
package fsprobe

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"syscall"
	"time"

	"github.com/cespare/xxhash/v2"
)

// Two changes within one tick of a file system's clock leave the same times.
// Kernels tick at least every 16 ms; FAT counts in steps of two seconds.
const (
	fineTick   = 40 * time.Millisecond
	coarseTick = 2*time.Second + fineTick
)

// FileID is the same for every path that leads to one file.
type FileID struct{ Device, Inode uint64 }

// Info is the state of a path, after following links.
type Info struct {
	// Errno is why the path leads nowhere, or 0.
	Errno syscall.Errno
	// IsLink is about the last element of the path alone.
	IsLink, IsDir bool
	// HardLinked means that the file has further names.
	HardLinked bool
	ID         FileID
	size       int64
	// modified and changed are nanoseconds since 1970. No program can set changed.
	modified, changed int64
}

// Absent reports that nothing has the name, not even a dangling link.
func (i Info) Absent() bool {
	return i.Errno != 0 && !i.IsLink && (errors.Is(i.Errno, fs.ErrNotExist) || i.Errno == syscall.ENOTDIR)
}

// Stamp is a digest that differs after any change to the file.
func (i Info) Stamp() Stamp {
	var fields [48]byte
	state := uint64(i.Errno) << 1
	if i.IsLink {
		state |= 1
	}
	for n, value := range [...]uint64{state, i.ID.Device, i.ID.Inode, uint64(i.size), uint64(i.modified), uint64(i.changed)} {
		binary.LittleEndian.PutUint64(fields[n*8:], value)
	}
	return Stamp(xxhash.Sum64(fields[:]) | 1)
}

// StampAt is the stamp to keep for what was read after the given moment. It is
// Unsettled if the file was then so new that a further change could go unseen.
func (i Info) StampAt(moment time.Time) Stamp {
	tick := fineTick
	if i.changed%int64(10*time.Millisecond) == 0 {
		tick = coarseTick
	}
	if i.Errno == 0 && i.changed > moment.Add(-tick).UnixNano() {
		return Unsettled
	}
	return i.Stamp()
}

// Stamp stands for one state of a file.
type Stamp uint64

// Unsettled equals the stamp of no file.
const Unsettled Stamp = 0

// With combines the stamps of two files.
func (s Stamp) With(other Stamp) Stamp {
	if s == Unsettled || other == Unsettled {
		return Unsettled
	}
	return (s*31 + other>>1) | 1
}

func errnoOf(err error) syscall.Errno {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return syscall.EINVAL
}
