//go:build !linux

package driver

import (
	"os"
	"os/exec"
)

func startUnprivileged(cmd *exec.Cmd) error {
	if os.Geteuid() == 0 {
		return ErrPrivileged
	}
	return cmd.Start()
}
