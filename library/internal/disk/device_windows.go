package disk

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// Windows flushes only a file that is open for writing.
const syncAccess = os.O_WRONLY

// ErrCrossDevice is how Rename fails between two file systems.
var ErrCrossDevice error = windows.ERROR_NOT_SAME_DEVICE

// SameDevice reports whether two paths exist on one file system.
func SameDevice(a, b string) bool {
	first, firstErr := filepath.EvalSymlinks(a)
	second, secondErr := filepath.EvalSymlinks(b)
	return firstErr == nil && secondErr == nil && strings.EqualFold(filepath.VolumeName(first), filepath.VolumeName(second))
}
