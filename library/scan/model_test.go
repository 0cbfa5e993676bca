//go:build unix

package scan

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"

	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/search"
)

// Whatever happens to the files, a cache never shows: a resident host and a
// new process answer as a scan without any cache does.
func TestTheCacheNeverShows(t *testing.T) {
	folders := rapid.SampledFrom([]string{"p/r/a", "p/r/b", "p/r/a/b", "p/r/.system/a", "s/a", "s/b", "s/b/a", "s/b/a/c", "out"})
	names := rapid.SampledFrom([]string{"a", "b", "c"})
	files := rapid.SampledFrom([]string{"/SKILL.md", "/SKILL.md", "/SKILL.md", "/skill.md", ".md"})
	disktest.SeedProperties(t, 100)
	rapid.Check(t, func(r *rapid.T) {
		d := newTree(t)
		roots := d.roots("p/r", "s")
		roots[0].Project = d.path("p")
		resident := d.scanner()
		// A step that the files rule out, such as writing below a dangling link, changes nothing.
		create := func(path string) string {
			_ = os.MkdirAll(filepath.Dir(d.path(path)), 0o755)
			return d.path(path)
		}
		for range rapid.IntRange(2, 12).Draw(r, "steps") {
			folder, name := folders.Draw(r, "folder"), names.Draw(r, "name")
			switch rapid.SampledFrom([]string{"write", "write", "write", "break", "mark", "mark", "remove", "move", "link"}).Draw(r, "step") {
			case "write":
				_ = os.WriteFile(create(folder+files.Draw(r, "file")), []byte(skillText(name, subject+" of "+names.Draw(r, "word"))), 0o644)
			case "break":
				_ = os.WriteFile(create(folder+"/SKILL.md"), nil, 0o644)
			case "mark":
				_ = os.WriteFile(create(folder+"/"+install.MarkerName), fmt.Appendf(nil, `{"source":"hub","slug":%q}`, name), 0o644)
			case "remove":
				_ = os.RemoveAll(d.path(folder + rapid.SampledFrom([]string{"", "/SKILL.md", "/" + install.MarkerName}).Draw(r, "part")))
			case "move":
				_ = os.Rename(d.path(folder), create(folders.Draw(r, "to")))
			case "link":
				_ = os.Symlink(d.path(folders.Draw(r, "target")), create(folder))
			}
			d.tick()
			scanner := resident
			if rapid.Bool().Draw(r, "new process") {
				scanner = d.scanner()
			}
			question := rapid.SampledFrom([]func(*Snapshot) any{
				func(s *Snapshot) any { return s.Search(search.Query{Text: subject + " b"}) },
				func(s *Snapshot) any { return s.ByName(name) },
				func(s *Snapshot) any { return []any{s.Files(), s.Diagnostics()} },
			}).Draw(r, "question")
			if got, want := question(scanner.Scan(roots)), question(New("").Scan(roots)); !reflect.DeepEqual(got, want) {
				r.Fatalf("with the cache: %+v\nwithout: %+v", got, want)
			}
		}
	})
}
