//go:build unix

package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/skillconform/skillconform/library/internal/disk"
	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

func TestPermissions(t *testing.T) {
	disktest.Unprivileged(t, func() {
		for name, mode := range map[string]fs.FileMode{".": 0o555, "skills": 0o555, LogName: 0o444} {
			store := storeWith(t, "1")
			disktest.Write(t, filepath.Join(store.root, LogName), "")
			disktest.Chmod(t, filepath.Join(store.root, name), mode)
			if _, err := store.Uninstall(t.Context(), origin); !errors.Is(err, fs.ErrPermission) {
				t.Errorf("read-only %s: %v", name, err)
			}
			if _, err := store.Keep(t.Context(), offerOf("1"), noDownload); err != nil {
				t.Errorf("read-only %s: %v", name, err)
			}
			wantTree(t, store.folder(), release("1"))
			wantTidy(t, store)
		}

		store := storeWith(t, "1")
		disktest.Chmod(t, filepath.Join(store.folder(), "scripts"), 0o555)
		keep(t, store, "2")
		wantTidy(t, store)

		disktest.Chmod(t, filepath.Join(store.folder(), "scripts"), 0)
		if _, err := store.Keep(t.Context(), offerOf("3"), noDownload); !errors.Is(err, ErrEdited) {
			t.Errorf("what cannot be read may be the user's: %v", err)
		}

		disktest.Write(t, filepath.Join(store.root, LogName), "")
		disktest.Chmod(t, filepath.Join(store.root, LogName), 0)
		if _, err := store.Keep(t.Context(), Offer{Source: SourceHub, Slug: "new"}, noDownload); !errors.Is(err, fs.ErrPermission) {
			t.Errorf("an unreadable log may hold a tombstone: %v", err)
		}
	})
}

func TestSkillsLinkedToAnotherFileSystem(t *testing.T) {
	store := New(t.TempDir())
	elsewhere, err := os.MkdirTemp("/dev/shm", "install-test")
	if err == nil {
		defer os.RemoveAll(elsewhere)
	}
	if err != nil || disk.SameDevice(store.root, elsewhere) {
		t.Skip("there is no second file system at /dev/shm")
	}
	disktest.Must(t, os.Mkdir(filepath.Join(elsewhere, "skills"), 0o755))
	disktest.Must(t, os.Symlink(filepath.Join(elsewhere, "skills"), store.SkillsDir()))
	keep(t, store, "1")
	keep(t, store, "2")
	disktest.Must(t, os.Symlink("SKILL.md", filepath.Join(store.folder(), "link")))
	result, err := store.Uninstall(t.Context(), origin)
	if err != nil || len(result.Trashed) != 1 || !strings.HasPrefix(result.Trashed[0], store.TrashDir()) {
		t.Fatalf("got %+v, %v", result, err)
	}
	wantTree(t, result.Trashed[0], release("2").with("link", skillText("2")))
	wantTidy(t, store)

	flat := filepath.Join(elsewhere, "flat.md")
	disktest.Write(t, flat, "a flat skill")
	if kept, err := store.Trash(flat); err != nil || exists(flat) || disktest.Read(t, kept) != "a flat skill" {
		t.Errorf("got %q, %v", kept, err)
	}
}

func TestNamedPipesAreNotWaitedOn(t *testing.T) {
	store := storeWith(t, "1")
	disktest.Must(t, os.Mkdir(filepath.Join(store.SkillsDir(), "odd"), 0o755))
	for _, path := range []string{LogName, "skills/pipe", "skills/odd/" + MarkerName, "skills/" + folderName + "/pipe"} {
		disktest.Must(t, syscall.Mkfifo(filepath.Join(store.root, path), 0o644))
	}
	installs, err := store.List()
	if err != nil || len(installs) != 1 || len(installs[0].Edits()) != 1 || len(store.Diagnose()) != 1 {
		t.Errorf("got %+v, %v, %+v", installs, err, store.Diagnose())
	}
}

func TestAPrivateStoreIsOneHostsAndOneUsers(t *testing.T) {
	cache := t.TempDir()
	store := NewPrivate(cache, "../a")
	keep(t, store, "1")
	info, err := os.Stat(store.Root())
	if err != nil || info.Mode().Perm() != 0o700 || !strings.HasPrefix(store.Root(), cache) || exists(NewPrivate(cache, "___a").Root()) {
		t.Errorf("%s: %v, %v", store.Root(), info.Mode(), err)
	}
}
