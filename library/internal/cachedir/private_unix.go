//go:build unix

package cachedir

import (
	"io/fs"
	"os"
	"syscall"
)

// isPrivate reports a file that no other user can have written.
func isPrivate(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid() && info.Mode().Perm()&0o022 == 0
}
