//go:build !windows

package disk

import (
	"os"

	"golang.org/x/sys/unix"
)

const syncAccess = os.O_RDONLY

// ErrCrossDevice is how Rename fails between two file systems.
var ErrCrossDevice error = unix.EXDEV

// SameDevice reports whether two paths exist on one file system.
func SameDevice(a, b string) bool {
	var first, second unix.Stat_t
	return unix.Stat(a, &first) == nil && unix.Stat(b, &second) == nil && first.Dev == second.Dev
}
