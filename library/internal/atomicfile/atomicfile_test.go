//go:build unix

package atomicfile_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/internal/atomicfile"
	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

func TestWriteFollowsLinksAndKeepsPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "dotfiles", "file"), filepath.Join(dir, "alias", "link")
	disktest.Must(t, os.MkdirAll(filepath.Join(dir, "dotfiles", "deep"), 0o755))
	disktest.Must(t, os.Symlink("dotfiles/deep", filepath.Join(dir, "alias")))
	disktest.Must(t, os.Symlink("../file", link))

	disktest.Must(t, atomicfile.Write(link, []byte("through a dangling link"), 0o600))
	disktest.Must(t, atomicfile.Write(link, []byte("second"), 0o644))

	info, err := os.Stat(target)
	disktest.Must(t, err)
	if _, err := os.Readlink(link); err != nil || disktest.Read(t, target) != "second" || info.Mode().Perm() != 0o600 {
		t.Errorf("link: %v; target: %q, %v", err, disktest.Read(t, target), info.Mode())
	}
}

func TestWriteRefusesWhatIsNoFile(t *testing.T) {
	dir := t.TempDir()
	loop := filepath.Join(dir, "loop")
	disktest.Must(t, os.Symlink("loop", loop))
	for path, want := range map[string]string{loop: "loop", dir: "not a regular file", filepath.Join(dir, "no", "folder"): "no such file"} {
		if err := atomicfile.Write(path, nil, 0o644); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestStagedContentLiesBesideTheTargetUntilItIsDiscarded(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	disktest.Write(t, filepath.Join(filepath.Dir(path), ".file.swp"), "an editor's")
	pending, err := atomicfile.Stage(path, 0o644)
	disktest.Must(t, err)
	if left := atomicfile.Leftovers(path); len(left) != 1 || strings.HasSuffix(left[0], ".swp") {
		t.Errorf("leftovers: %q", left)
	}
	pending.Discard()
	if names := disktest.Names(filepath.Dir(path)); !slices.Equal(names, []string{".file.swp"}) {
		t.Errorf("left %q", names)
	}
}
