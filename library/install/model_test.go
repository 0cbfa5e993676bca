package install

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

// model is all that a user knows about one skill.
type model struct {
	store       *Store
	version     string // empty when it is not installed
	notes       string // what the user added to it
	trashed     []string
	uninstalled bool
	removals    int
	edits       int
}

func TestTheStoreFollowsAModel(t *testing.T) {
	disktest.SeedProperties(t, 30)
	rapid.Check(t, func(check *rapid.T) {
		m := &model{store: New(t.TempDir())}
		m.store.files = &disktest.Faulty{NoExchange: rapid.Bool().Draw(check, "two renames")}
		check.Repeat(map[string]func(*rapid.T){
			"put": m.put, "put too": m.put, "edit": m.edit, "uninstall": m.uninstall, "delete by hand": m.deleteByHand, "": m.compare,
		})
	})
}

func (m *model) put(t *rapid.T) {
	version := rapid.SampledFrom([]string{"1", "2"}).Draw(t, "version")
	how := rapid.SampledFrom([]string{"keep", "install", "update"}).Draw(t, "how")
	force := how != "keep" && rapid.Bool().Draw(t, "force")
	var err, want error
	switch offer, fetch := offerOf(version), release(version).fetch(); how {
	case "keep":
		_, err = m.store.Keep(t.Context(), offer, fetch)
	case "install":
		_, err = m.store.Install(t.Context(), offer, fetch, force)
	default:
		_, err = m.store.Update(t.Context(), offer, fetch, force)
	}
	switch {
	case how == "keep" && m.uninstalled:
		want = ErrUninstalled
	case how == "update" && m.version == "":
		want = ErrNotInstalled
	case version == m.version && !force:
	case m.notes != "" && !force:
		want = ErrEdited
	default:
		m.become(version)
		m.uninstalled = false
	}
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
}

func (m *model) become(version string) {
	if m.notes != "" {
		m.trashed = append(m.trashed, m.notes)
	}
	m.version, m.notes = version, ""
}

func (m *model) edit(t *rapid.T) {
	if m.version == "" {
		t.Skip("nothing to edit")
	}
	m.edits++
	m.notes = fmt.Sprint("thought ", m.edits)
	disktest.Write(t, filepath.Join(m.store.folder(), "notes.md"), m.notes)
}

func (m *model) uninstall(t *rapid.T) {
	want := ErrNotInstalled
	if m.version != "" {
		m.become("")
		want, m.uninstalled, m.removals = nil, true, m.removals+1
	}
	if _, err := m.store.Uninstall(t.Context(), origin); !errors.Is(err, want) {
		t.Fatalf("got %v, want %v", err, want)
	}
}

func (m *model) deleteByHand(t *rapid.T) {
	disktest.Must(t, os.RemoveAll(rapid.SampledFrom([]string{m.store.folder(), m.store.SkillsDir()}).Draw(t, "folder")))
	m.version, m.notes = "", ""
}

func (m *model) compare(t *rapid.T) {
	want := tree{}
	if m.version != "" {
		want = release(m.version)
	}
	if m.notes != "" {
		want["notes.md"] = m.notes
	}
	if got := readTree(m.store.folder()); !maps.Equal(got, want) || removals(t, m.store) != m.removals || exists(string(m.store.workFolder())) {
		t.Fatalf("got %q and %d records, want %+v", got, removals(t, m.store), m)
	}
	var trashed []string
	for path, content := range readTree(m.store.TrashDir()) {
		if filepath.Base(path) == "notes.md" {
			trashed = append(trashed, content)
		}
	}
	if slices.Sort(trashed); !slices.Equal(trashed, slices.Sorted(slices.Values(m.trashed))) {
		t.Fatalf("the trash holds %q, want %q", trashed, m.trashed)
	}
}
