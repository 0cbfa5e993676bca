package disk

import (
	"os"

	"golang.org/x/sys/unix"
)

func exchange(a, b string) error {
	return os.NewSyscallError("exchange", unix.RenamexNp(a, b, unix.RENAME_SWAP))
}
