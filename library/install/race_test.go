package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/skillconform/skillconform/library/internal/disk"
	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

func TestSimultaneousInstallsLeaveOneWholeCopy(t *testing.T) {
	store := New(t.TempDir())
	var hosts sync.WaitGroup
	var added atomic.Int32
	for range 16 {
		hosts.Go(func() {
			result, err := store.Keep(t.Context(), offerOf("1"), release("1").fetch())
			if err != nil || result.Install.Dir != store.folder() {
				t.Errorf("got %+v, %v", result, err)
			} else if result.Outcome != Unchanged {
				added.Add(1)
			}
		})
	}
	hosts.Wait()
	if added.Load() != 1 {
		t.Errorf("written %d times", added.Load())
	}
	wantTree(t, store.folder(), release("1"))
	wantTidy(t, store)
}

func TestReadersBesideUpdaters(t *testing.T) {
	for _, twoRenames := range []bool{false, true} {
		store := storeWith(t, "0")
		mayMiss := twoRenames || errors.Is(disk.OS{}.Exchange(t.TempDir(), t.TempDir()), errors.ErrUnsupported)
		var updaters, readers sync.WaitGroup
		var finished atomic.Bool
		for updater := range 3 {
			own := &Store{root: store.root, files: &disktest.Faulty{NoExchange: twoRenames}}
			updaters.Go(func() {
				for round := range 20 {
					version := fmt.Sprint(updater, "-", round)
					if _, err := own.Update(t.Context(), offerOf(version), release(version).fetch(), false); err != nil {
						t.Error(err)
					}
				}
			})
		}
		readers.Go(func() {
			for !finished.Load() && !t.Failed() {
				_, err := New(store.root).Recover()
				installs, listErr := store.List()
				if err = errors.Join(err, listErr, wholeUnlessReplaced(store.folder())); err != nil || len(installs) > 1 || len(installs) == 0 && !mayMiss {
					t.Errorf("two renames %v: found %+v, %v", twoRenames, installs, err)
				}
			}
		})
		updaters.Wait()
		finished.Store(true)
		readers.Wait()
		wantTidy(t, store)
	}
}

// wholeUnlessReplaced reads a skill's two files, which must fit while it stays in place.
// No version is installed twice, so the same text before and after shows that it did.
func wholeUnlessReplaced(folder string) error {
	read := func(name string) string {
		data, _ := os.ReadFile(filepath.Join(folder, name))
		return string(data)
	}
	text := read("SKILL.md")
	_, version, _ := strings.Cut(strings.TrimSuffix(text, ".\n"), "Recipe ")
	script := read("scripts/" + version + ".sh")
	if text != "" && (text != skillText(version) || script != "echo "+version && text == read("SKILL.md")) {
		return fmt.Errorf("half a skill: %q with %q", text, script)
	}
	return nil
}
