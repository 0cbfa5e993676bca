//go:build unix

package disktest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

const nobody = 65534

// Unprivileged runs a top-level test's body as a user whom permissions bind. Under
// root, which may read and write anything, that is another process.
func Unprivileged(t *testing.T, body func()) {
	if os.Geteuid() != 0 {
		body()
		return
	}
	// Neither the test binary's folder nor t.TempDir is open to other users.
	dir, err := os.MkdirTemp("", "unprivileged")
	Must(t, err)
	defer os.RemoveAll(dir)
	Must(t, os.Chown(dir, nobody, nobody))
	self, err := os.Executable()
	Must(t, err)
	binary := filepath.Join(dir, "test")
	Must(t, os.WriteFile(binary, []byte(Read(t, self)), 0o755))
	child := exec.Command(binary, "-test.v", "-test.run=^"+t.Name()+"$")
	child.Dir, child.Env = dir, []string{"TMPDIR=" + dir, "HOME=" + dir, "GORACE=atexit_sleep_ms=0"}
	child.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	if output, err := child.CombinedOutput(); err != nil || !bytes.Contains(output, []byte("--- PASS: "+t.Name()+" ")) {
		t.Fatalf("as an unprivileged user: %v\n%s", err, output)
	}
}
