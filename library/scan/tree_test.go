//go:build unix

package scan

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/fsprobe"
	"github.com/skillconform/skillconform/library/search"
)

// tree is a scratch directory. All paths given to it and returned by it are relative.
type tree struct {
	testing.TB
	dir string
}

func newTree(t testing.TB) tree { return tree{t, t.TempDir()} }

func (t tree) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t tree) path(path string) string { return filepath.Join(t.dir, path) }

func (t tree) short(path string) string { return strings.TrimPrefix(path, t.dir+"/") }

func (t tree) write(path, text string) {
	t.Helper()
	t.must(os.MkdirAll(filepath.Dir(t.path(path)), 0o755))
	t.must(os.WriteFile(t.path(path), []byte(text), 0o644))
}

func skillText(name, description string, keys ...string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: %s\n%s\n---\nBody.\n", name, description, strings.Join(keys, "\n"))
}

const subject = "reconcile supplier invoices"

func (t tree) skill(folder, name string, keys ...string) {
	t.Helper()
	t.write(folder+"/SKILL.md", skillText(name, subject, keys...))
}

func (t tree) marker(folder, slug string) {
	t.Helper()
	t.write(folder+"/"+install.MarkerName, fmt.Sprintf(`{"source": "hub", "slug": %q}`, slug))
}

func (t tree) link(path, target string) {
	t.Helper()
	t.must(os.MkdirAll(filepath.Dir(t.path(path)), 0o755))
	t.must(os.Symlink(target, t.path(path)))
}

// roots ranks the directories in the order given, and names each level after its directory.
func (t tree) roots(dirs ...string) []Root {
	roots := make([]Root, len(dirs))
	for i, dir := range dirs {
		roots[i] = Root{Rank: 100 + i, Level: dir, Dir: t.path(dir)}
	}
	return roots
}

// scanner is a new process, to which every file seems old enough to be cached.
func (t tree) scanner() *Scanner {
	s := New(t.path("cache"))
	s.now = func() time.Time { return time.Now().Add(time.Hour) }
	return s
}

// scan returns once the file system's clock has moved on, as it would have for files that really are old.
func (t tree) scan(dirs ...string) *Snapshot {
	t.tick()
	return t.scanner().Scan(t.roots(dirs...))
}

func (t tree) tick() {
	t.write("clock", "")
	for before := fsprobe.Stat(t.path("clock")).Stamp(); fsprobe.Stat(t.path("clock")).Stamp() == before; {
		t.must(os.Chmod(t.path("clock"), 0o644))
	}
}

func (t tree) want(what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

// files shows a shadowed file as "path < winner".
func (t tree) files(entries []Entry) []string {
	var lines []string
	for _, e := range entries {
		line := t.short(e.Path)
		if e.ShadowedBy != nil {
			line += " < " + t.short(e.ShadowedBy.Path)
		}
		lines = append(lines, line)
	}
	return lines
}

func (t tree) served(s *Snapshot, prompt string) []string {
	var paths []string
	for _, hit := range s.Search(search.Query{Text: prompt}) {
		paths = append(paths, t.short(hit.Path))
	}
	slices.Sort(paths)
	return paths
}

// wantDiagnostics takes, for each diagnostic in order, "kind path: part of the cause".
func (t tree) wantDiagnostics(all []Diagnostic, want ...string) {
	t.Helper()
	got := make([]string, len(all))
	for i, d := range all {
		head := fmt.Sprintf("%s %s: ", d.Kind, t.short(d.Path))
		got[i] = head + d.Cause
		if i < len(want) && strings.HasPrefix(want[i], head) && strings.Contains(d.Cause, want[i][len(head):]) {
			got[i] = want[i]
		}
	}
	t.want("diagnostics", got, want...)
}
