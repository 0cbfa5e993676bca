package install

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

// entry is one line of a test bundle. The content of a link is its target.
type entry struct {
	name, content string
	mode          fs.FileMode
}

func zipOf(t disktest.Failer, entries ...entry) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, entry := range entries {
		header := &zip.FileHeader{Name: entry.name}
		header.SetMode(cmp.Or(entry.mode, 0o644))
		file, err := archive.CreateHeader(header)
		disktest.Must(t, err)
		_, err = file.Write([]byte(entry.content))
		disktest.Must(t, err)
	}
	disktest.Must(t, archive.Close())
	return data.Bytes()
}

func serving(data []byte) Fetch {
	return func(context.Context) ([]byte, error) { return data, nil }
}

func noDownload(context.Context) ([]byte, error) { return nil, errors.New("downloaded without need") }

func skillText(version string) string {
	return "---\nname: tables\ndescription: Extract tables\n---\n\nRecipe " + version + ".\n"
}

func offerOf(version string) Offer {
	return Offer{Source: SourceHub, Slug: "pdf-tables", ID: "id-1", Version: version}
}

const (
	origin     = "hub/pdf-tables"
	folderName = "hub__pdf-tables__987ad8e8"
)

// tree is the files under a folder, by slash-separated path.
type tree map[string]string

// release has a file that no other version has.
func release(version string) tree {
	return tree{"SKILL.md": skillText(version), "scripts/" + version + ".sh": "echo " + version}
}

func (files tree) fetch() Fetch {
	raw := map[string][]byte{}
	for name, content := range files {
		raw[name] = []byte(content)
	}
	return FromFiles(raw)
}

func (files tree) with(name, content string) tree {
	changed := maps.Clone(files)
	changed[name] = content
	return changed
}

// readTree leaves out the marker. It is empty for a missing folder.
func readTree(dir string) tree {
	files := tree{}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != MarkerName {
			data, _ := os.ReadFile(path)
			files[filepath.ToSlash(strings.TrimPrefix(path, dir)[1:])] = string(data)
		}
		return nil
	})
	return files
}

func wantTree(t testing.TB, dir string, want tree) {
	t.Helper()
	if got := readTree(dir); !maps.Equal(got, want) {
		t.Errorf("%s holds %q, want %q", dir, got, want)
	}
}

func (s *Store) folder() string { return filepath.Join(s.SkillsDir(), folderName) }

// quickStore skips the syncs.
func quickStore(root string) *Store {
	store := New(root)
	store.files = &disktest.Faulty{}
	return store
}

func keep(t disktest.Failer, store *Store, version string) Result {
	t.Helper()
	result, err := store.Keep(context.Background(), offerOf(version), release(version).fetch())
	disktest.Must(t, err)
	return result
}

func storeWith(t testing.TB, version string) *Store {
	store := quickStore(t.TempDir())
	keep(t, store, version)
	return store
}

// plantForeign makes version 1 as another host does, an hour ago, in dir under skills/.
func plantForeign(t testing.TB, store *Store, dir string) {
	then := time.Now().Add(-time.Hour)
	marker := `{"version": 1, "source": "hub", "slug": "pdf-tables", "skill_version": "1", "installed_at": "2027-01-02T15:11:22+00:00"}`
	for name, content := range release("1").with(MarkerName, marker) {
		path := filepath.Join(store.SkillsDir(), dir, name)
		disktest.Write(t, path, content)
		disktest.Must(t, os.Chtimes(path, then, then))
	}
}

func removals(t disktest.Failer, store *Store) int {
	found, _, err := store.tombstone(origin)
	disktest.Must(t, err)
	return found.Removals
}

func wantTidy(t testing.TB, store *Store) {
	t.Helper()
	names := disktest.Names(store.SkillsDir())
	if len(names) > 1 || len(names) == 1 && names[0] != folderName || exists(string(store.workFolder())) {
		t.Errorf("skills/ holds %q, and the work folder %q", names, disktest.Names(string(store.workFolder())))
	}
}
