//go:build unix

package cachedir

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

func TestPruneKeepsWhatIsInUseAndWhatIsNotOurs(t *testing.T) {
	dir := Dir(t.TempDir())
	age := func(path string, by time.Duration) {
		disktest.Must(t, os.WriteFile(path, nil, 0o600))
		disktest.Must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-by)))
	}
	for n := range maxFiles + 5 {
		age(dir.path(fmt.Sprint(n)), time.Duration(n+2)*time.Hour)
	}
	foreign, torn := filepath.Join(string(dir), "notes"), filepath.Join(string(dir), "1"+tempSuffix)
	age(foreign, 2*maxIdle)
	age(torn, time.Hour)
	age(dir.path("in use"), 2*maxIdle)
	file, _, err := dir.Open("in use")
	disktest.Must(t, err)
	disktest.Must(t, file.Close())

	dir.Prune()
	for path, want := range map[string]bool{
		foreign: true, torn: false, dir.path("in use"): true, dir.path(fmt.Sprint(maxFiles - 2)): true, dir.path(fmt.Sprint(maxFiles - 1)): false,
	} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: %v; want it kept: %t", path, err, want)
		}
	}
}

func TestAFileThatOthersMayWriteIsNotTrusted(t *testing.T) {
	dir := Dir(t.TempDir())
	disktest.Must(t, dir.Write("a", func(io.Writer) error { return nil }))
	disktest.Must(t, os.Chmod(dir.path("a"), 0o666))
	if _, _, err := dir.Open("a"); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("got %v", err)
	}
}

func TestASpoolLeavesNothingForAKillToFind(t *testing.T) {
	dir := t.TempDir()
	spool := Spool{Dir: Dir(dir)}
	defer spool.Close()
	spooled, err := spool.Put([]byte("batch"))
	if err != nil {
		t.Fatal(err)
	}
	got := make([]byte, len("batch"))
	if _, err := spooled.ReadAt(got, 0); err != nil || string(got) != "batch" {
		t.Errorf("got %q, %v", got, err)
	}
	if names, err := os.ReadDir(dir); err != nil || len(names) > 0 {
		t.Errorf("got %v, %v", names, err)
	}
}
