package install

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

// change is an operation with the whole states on either side of it.
type change struct {
	before, after tree
	prepare       func(*testing.T, *Store)
	run           func(context.Context, *Store) (Result, error)
	// replaces says that there are two ways to switch.
	replaces bool
}

func changes() map[string]change {
	edited := release("1").with("notes.md", "mine")
	plain := func(t *testing.T, store *Store) { keep(t, store, "1") }
	edit := func(t *testing.T, store *Store) {
		plain(t, store)
		disktest.Write(t, filepath.Join(store.folder(), "notes.md"), "mine")
	}
	install := func(force bool) func(context.Context, *Store) (Result, error) {
		return func(ctx context.Context, store *Store) (Result, error) {
			return store.Install(ctx, offerOf("2"), release("2").fetch(), force)
		}
	}
	uninstall := func(ctx context.Context, store *Store) (Result, error) { return store.Uninstall(ctx, origin) }
	tombstone := func(t *testing.T, store *Store) {
		disktest.Write(t, filepath.Join(store.Root(), LogName), `{"origin": "hub/pdf-tables"}`)
	}
	return map[string]change{
		"install":          {tree{}, release("2"), func(*testing.T, *Store) {}, install(false), false},
		"reinstall":        {tree{}, release("2"), tombstone, install(false), false},
		"update":           {release("1"), release("2"), plain, install(false), true},
		"forced update":    {edited, release("2"), edit, install(true), true},
		"uninstall":        {release("1"), tree{}, plain, uninstall, false},
		"uninstall edited": {edited, tree{}, edit, uninstall, false},
	}
}

func TestEveryChangeInterruptedAtEveryStep(t *testing.T) {
	for name, change := range changes() {
		for _, twoRenames := range slices.Compact([]bool{false, change.replaces}) {
			t.Run(fmt.Sprintf("%s, two renames %v", name, twoRenames), func(t *testing.T) {
				t.Parallel()
				disktest.EveryStep(t, func(t *testing.T, files *disktest.Faulty) {
					files.NoExchange = twoRenames
					next := change.interrupt(t, files)
					_, err := next.Recover()
					disktest.Must(t, err)
					change.wantWhole(t, next)
					if _, err := change.run(t.Context(), next); err != nil && !errors.Is(err, ErrNotInstalled) {
						t.Errorf("the second try: %v", err)
					}
					wantTree(t, next.folder(), change.after)
					change.wantWhole(t, next)
				})
			})
		}
	}
}

func TestRecoveryInterruptedAtEveryStep(t *testing.T) {
	t.Parallel()
	change := changes()["forced update"]
	// Killed at the second rename, and just after it.
	for _, delay := range []int{1, 2} {
		disktest.EveryStep(t, func(t *testing.T, files *disktest.Faulty) {
			first, steps := &disktest.Faulty{Fault: disktest.Killed, NoExchange: true}, 0
			first.Before = func(step, path string) {
				if steps++; step == "rename" && filepath.Base(filepath.Dir(path)) == string(aside) {
					first.At = steps + delay
				}
			}
			next := change.interrupt(t, first)
			_, _ = (&Store{root: next.root, files: files}).Recover()
			_, err := next.Recover()
			disktest.Must(t, err)
			change.wantWhole(t, next)
		})
	}
}

// interrupt runs the change on files, and returns the store as the next process opens it.
func (c change) interrupt(t *testing.T, files *disktest.Faulty) *Store {
	next := quickStore(t.TempDir())
	c.prepare(t, next)
	_, err := c.run(t.Context(), &Store{root: next.root, rootPerm: next.rootPerm, files: files})
	got := readTree(next.folder())
	// Only between two renames, and only if nothing more could be done, is a skill missing.
	gap := files.NoExchange && files.Fault != disktest.FullOnce && !exists(next.folder())
	if !maps.Equal(got, c.after) && (err == nil || !gap && !maps.Equal(got, c.before)) {
		t.Errorf("after %v a reader finds %q", err, got)
	}
	if len(files.MovedUnsynced) > 0 || !files.Struck() && err != nil {
		t.Errorf("got %v; moved before a sync: %q", err, files.MovedUnsynced)
	}
	return next
}

func (c change) wantWhole(t *testing.T, store *Store) {
	t.Helper()
	wantTidy(t, store)
	got := readTree(store.folder())
	done := maps.Equal(got, c.after)
	if _, err := store.Find(origin); !done && !maps.Equal(got, c.before) || (err == nil) != (len(got) > 0) {
		t.Errorf("neither the old nor the new state: %q, %v", got, err)
	}
	if count := removals(t, store); len(c.after) == 0 && (done && count != 1 || !done && count != 0) {
		t.Errorf("removed: %v, but with %d records", done, count)
	}
	trashed, _ := filepath.Glob(filepath.Join(store.TrashDir(), "*", "*"))
	if mustKeep := done && c.before["notes.md"] != ""; mustKeep && len(trashed) == 1 {
		wantTree(t, trashed[0], c.before)
	} else if mustKeep || len(trashed) > 0 {
		t.Errorf("the trash holds %q", trashed)
	}
}

func TestRecoveryLeavesALiveProcessAlone(t *testing.T) {
	store := storeWith(t, "1")
	other := New(store.root)
	store.files = &disktest.Faulty{NoExchange: true, Before: func(step, _ string) {
		before := readTree(store.root)
		if trashed, err := other.Recover(); err != nil || trashed != nil || len(other.Diagnose()) > 0 || !maps.Equal(before, readTree(store.root)) {
			t.Errorf("before %s: %q, %v, %+v", step, trashed, err, other.Diagnose())
		}
	}}
	keep(t, store, "2")
	wantTree(t, store.folder(), release("2"))
}
