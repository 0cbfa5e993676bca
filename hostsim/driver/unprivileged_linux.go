package driver

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"golang.org/x/sys/unix"
)

// startUnprivileged takes from a root process the two capabilities that
// override file permissions. Changing its user instead would lock a host out
// of an interpreter that is installed under root's home.
func startUnprivileged(cmd *exec.Cmd) error {
	if os.Geteuid() != 0 {
		return cmd.Start()
	}
	started := make(chan error)
	go func() {
		// Capabilities belong to a thread. This one is never unlocked, so it ends with the goroutine.
		runtime.LockOSThread()
		if err := dropFileOverrides(); err != nil {
			started <- fmt.Errorf("%w: %w", ErrPrivileged, err)
			return
		}
		started <- cmd.Start()
	}()
	return <-started
}

func dropFileOverrides() error {
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var sets [2]unix.CapUserData
	if err := unix.Capget(&header, &sets[0]); err != nil {
		return err
	}
	for _, capability := range []uintptr{unix.CAP_DAC_OVERRIDE, unix.CAP_DAC_READ_SEARCH} {
		if err := unix.Prctl(unix.PR_CAPBSET_DROP, capability, 0, 0, 0); err != nil {
			return err
		}
		sets[0].Inheritable &^= 1 << capability
	}
	return unix.Capset(&header, &sets[0])
}
