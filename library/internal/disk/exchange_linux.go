package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

func exchange(a, b string) error {
	err := unix.Renameat2(unix.AT_FDCWD, a, unix.AT_FDCWD, b, unix.RENAME_EXCHANGE)
	if errors.Is(err, unix.EINVAL) { // The answer of NFS and of many FUSE file systems.
		return errors.ErrUnsupported
	}
	return os.NewSyscallError("exchange", err)
}
