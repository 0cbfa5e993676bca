//go:build unix

package scan

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/cespare/xxhash/v2"

	"github.com/skillconform/skillconform/library/internal/fsprobe"
	"github.com/skillconform/skillconform/library/internal/segment"
	"github.com/skillconform/skillconform/library/search"
	"github.com/skillconform/skillconform/library/skill"
)

func (t tree) fill(size int) {
	for n := range size {
		t.write(fmt.Sprintf("root/s%d/SKILL.md", n), skillText(fmt.Sprintf("s%d", n), fmt.Sprintf("alpha%d beta%d gamma%d", n, n, n)))
	}
}

// cacheFiles returns the base last, since "-delta" sorts before ".index".
func (t tree) cacheFiles() []string {
	paths, err := filepath.Glob(t.path("cache/*"))
	t.must(err)
	return paths
}

func TestAnEditThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	d := newTree(t)
	d.write("root/a/SKILL.md", skillText("a", "apples pears plums"))
	before, err := os.Stat(d.path("root/a/SKILL.md"))
	d.must(err)
	d.want("before", d.served(d.scan("root"), "apples pears"), "root/a/SKILL.md")
	d.write("root/a/SKILL.md", skillText("a", "lemons limes plums"))
	d.must(os.Chtimes(d.path("root/a/SKILL.md"), before.ModTime(), before.ModTime()))
	d.want("old words", d.served(d.scan("root"), "apples pears"))
	d.want("new words", d.served(d.scan("root"), "lemons limes"), "root/a/SKILL.md")
}

func TestAFileAsNewAsTheCacheIsReadAgain(t *testing.T) {
	d := newTree(t)
	start := time.Now()
	d.skill("root/a", "a")
	scanner := d.scanner()
	scanner.now = func() time.Time { return start }
	if it := scanner.Scan(d.roots("root")).look(care{}).items(isSkill)[0]; it.Stamp != fsprobe.Unsettled {
		t.Errorf("a new file was cached with stamp %x", it.Stamp)
	}
	if it := d.scan("root").look(care{}).items(isSkill)[0]; it.Stamp == fsprobe.Unsettled {
		t.Error("an old file is still unsettled")
	}
}

func TestATurnWritesNothingAndAChangeWritesLittle(t *testing.T) {
	d := newTree(t)
	d.fill(40)
	d.write("root/README.md", "No skill.")
	d.link("root/gone", "nowhere")
	d.scan("root").Files()
	base := d.cacheFiles()[0]
	stamp := fsprobe.Stat(base).Stamp()
	for path, want := range map[string]os.FileMode{base: 0o600, d.path("cache"): 0o700} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v; want mode %o", path, info, err, want)
		}
	}
	d.scan("root").Diagnostics()
	d.want("after a turn", d.cacheFiles(), base)

	d.skill("root/s7", "s7")
	v := d.scan("root").look(care{})
	if delta := v.parts[0].index.delta; delta == nil || delta.Len() != 1 || fsprobe.Stat(base).Stamp() != stamp {
		t.Errorf("one change rewrote the base, or more than one item: %q", d.cacheFiles())
	}
	d.fill(20)
	d.want("after many changes", d.served(d.scan("root"), "alpha30 beta30"), "root/s30/SKILL.md")
	d.want("merged", d.cacheFiles(), base)
}

func TestADamagedCacheNeverChangesAnAnswer(t *testing.T) {
	d := newTree(t)
	d.fill(20)
	d.scan("root").Files()
	d.skill("root/s3", "s4")
	answer := func(s *Scanner) string {
		snapshot := s.Scan(d.roots("root"))
		return fmt.Sprint(snapshot.Search(search.Query{Text: "alpha9 beta9"}), d.files(snapshot.Files()))
	}
	d.tick()
	want := answer(d.scanner())
	intact := map[string][]byte{}
	for _, path := range d.cacheFiles() {
		data, err := os.ReadFile(path)
		d.must(err)
		intact[path] = data
	}
	for path, data := range intact {
		for at := 0; at < len(data); at += 97 {
			flipped := bytes.Clone(data)
			flipped[at] ^= 0x20
			for _, damaged := range [][]byte{flipped, data[:at]} {
				for other, data := range intact {
					d.must(os.WriteFile(other, data, 0o600))
				}
				resident := d.scanner()
				resident.Scan(d.roots("root")).Roots()
				d.must(os.WriteFile(path, damaged, 0o600))
				for _, scanner := range []*Scanner{resident, d.scanner()} {
					if got := answer(scanner); got != want {
						t.Fatalf("damage at byte %d of %s:\n got %s\nwant %s", at, path, got, want)
					}
				}
			}
		}
	}
}

func TestALargeCacheMayBeCutShortUnderARunningHost(t *testing.T) {
	d := newTree(t)
	d.fill(20)
	d.write("root/long/SKILL.md", skillText("long", "x", "whenToUse: "+strings.Repeat("y", 60_000)))
	for _, name := range []string{"longer", "longest"} {
		d.write("root/"+name+"/SKILL.md", skillText(name, strings.Repeat("z", 60_000)))
	}
	d.scan("root").Files()
	resident := d.scanner()
	before := resident.Scan(d.roots("root")).look(care{})
	d.must(os.Truncate(d.cacheFiles()[0], 100))
	d.want("served", d.served(resident.Scan(d.roots("root")), "alpha9 beta9"), "root/s9/SKILL.md")
	if !before.damaged() {
		t.Error("the file was not read on demand, so this test shows nothing")
	}
}

func TestALibraryOfManyBatchesIsWholeWithAndWithoutADisk(t *testing.T) {
	d := newTree(t)
	const skills, words = 160, 600
	for n := range skills {
		var description strings.Builder
		for word := range words {
			fmt.Fprintf(&description, "w%dx%d ", n, word)
		}
		d.write(fmt.Sprintf("root/s%d/SKILL.md", n), skillText(fmt.Sprint("s", n), description.String()))
	}
	d.write("file", "")
	d.tick()
	first := d.scanner()
	w := first.newWalker(*openSites(d.roots("root"), make([]RootState, 1))[0], newIndex(nil, nil, nil), nil, false)
	defer w.site.Close()
	w.walk()
	w.batches.spool.Close()
	wentWithTheSpool := func(batch segment.Part) bool {
		batch.Cursor().Record(0)
		return batch.Damaged()
	}
	if !slices.ContainsFunc(w.batches.done, wentWithTheSpool) {
		t.Fatal("no batch went to the disk, so this test shows nothing")
	}
	for name, scanner := range map[string]*Scanner{"cache": first, "no cache": New(""), "unwritable": New(d.path("file/cache"))} {
		snapshot := scanner.Scan(d.roots("root"))
		for n := range skills {
			d.want(name, d.served(snapshot, fmt.Sprintf("w%dx0 w%dx7 w%dx%d", n, n, n, words-1)), fmt.Sprintf("root/s%d/SKILL.md", n))
		}
	}
	if left := d.cacheFiles(); len(left) != 1 {
		t.Errorf("the cache holds %q; want the index alone", left)
	}
}

func TestTurnsRunBesideEdits(t *testing.T) {
	d := newTree(t)
	d.fill(30)
	shared := New(d.path("cache"))
	var hosts sync.WaitGroup
	for host := range 4 {
		hosts.Go(func() {
			for round := range 10 {
				scanner := shared
				if host%2 == 0 {
					scanner = New(d.path("cache"))
				}
				words, path := fmt.Sprintf("host%dx%d edit%dx%d", host, round, host, round), fmt.Sprintf("root/s%d/SKILL.md", host)
				if err := os.WriteFile(d.path(path), []byte(skillText(fmt.Sprint("s", host), words)), 0o644); err != nil {
					t.Error(err)
				}
				d.want(words, d.served(scanner.Scan(d.roots("root")), words), path)
			}
		})
	}
	hosts.Wait()
}

func TestAResidentHostForgetsRootsItLeft(t *testing.T) {
	d := newTree(t)
	scanner := New("")
	for n := range maxResident + 10 {
		d.must(os.Mkdir(d.path(fmt.Sprint(n)), 0o755))
		scanner.Scan(d.roots("0", fmt.Sprint(n))).Roots()
	}
	if len(scanner.resident) != maxResident || scanner.resident[cacheOf("", site{path: d.path("0")})] == nil {
		t.Errorf("%d roots are resident, or the one in use is not", len(scanner.resident))
	}
}

// A cache from an older build must not be read as one of this build. Should
// this fail, raise cacheFormat and note the new digest. Raise it too for any
// change to parsing, words or the walk that this sample does not show.
func TestCacheFormatFollowsItsContent(t *testing.T) {
	parsed, err := skill.Parse([]byte("---\nname: Café-PDFs\ndescription: Merging: 发票 договоры #4. Not for slides.\n---\n# The C++ tables\n"), "")
	if err != nil {
		t.Fatal(err)
	}
	var analyzer search.Analyzer
	var builder segment.Builder
	vector := analyzer.Analyze(search.Document{Name: parsed.Name, Description: parsed.Description, Body: parsed.Body})
	builder.Add(segment.Row{Path: "a", Flags: denied, Lengths: vector.Lengths}, segment.Record{Name: parsed.Name, Notes: parsed.Repairs}, vector.Terms)
	got := fmt.Sprintf("%s %x", cacheFormat, xxhash.Sum64(builder.Finish()))
	if want := "6 63e25cf7196fbe84"; got != want {
		t.Errorf("format and digest are %q; want %q", got, want)
	}
}

func BenchmarkTurn(b *testing.B) {
	d := newTree(b)
	d.fill(1000)
	d.scan("root").Files()
	roots, query := d.roots("root"), search.Query{Text: "alpha500 beta500", Limit: 2}
	for b.Loop() {
		if len(d.scanner().Scan(roots).Search(query)) != 1 {
			b.Fatal("the skill was not found")
		}
	}
}
