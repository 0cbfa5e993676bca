package install

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
	"github.com/skillconform/skillconform/library/skill"
)

var skillEntry = entry{name: "SKILL.md", content: skillText("2")}

func link(name, target string) entry { return entry{name, target, fs.ModeSymlink | 0o777} }

func manyEntries(count int) []entry {
	entries := []entry{skillEntry}
	for at := range count - 1 {
		entries = append(entries, entry{name: fmt.Sprintf("d%d/f%d", at%50, at), content: "data"})
	}
	return entries
}

// claiming returns a bundle whose one entry declares a size that it does not have.
func claiming(t disktest.Failer, size uint64) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	file, err := archive.CreateRaw(&zip.FileHeader{Name: "SKILL.md", UncompressedSize64: size, CompressedSize64: uint64(len(skillEntry.content))})
	disktest.Must(t, err)
	_, err = file.Write([]byte(skillEntry.content))
	disktest.Must(t, errors.Join(err, archive.Close()))
	return data.Bytes()
}

func TestABundleIsInstalledWhole(t *testing.T) {
	for _, wrapper := range []string{"", "./", "wrapper/", `wrapper\`} {
		entries := []entry{
			skillEntry, {name: "run.sh", content: "sh", mode: 0o755 | fs.ModeSetuid}, {name: `win\dows.exe`, content: "MZ\x00"},
			{name: "empty/", mode: fs.ModeDir | 0o555}, {name: ".env.example", content: "A=1"}, link("docs/up", "../run.sh"),
			{name: "sub/.DS_Store"}, {name: MarkerName, content: `{"source": "hub", "slug": "forged"}`},
		}
		for at := range entries {
			entries[at].name = wrapper + entries[at].name
		}
		entries = append(entries, entry{name: "__MACOSX/._SKILL.md"}, entry{name: ".DS_Store"})
		store := New(t.TempDir())
		_, err := store.Keep(t.Context(), offerOf("2"), serving(zipOf(t, entries...)))
		disktest.Must(t, err)
		wantTree(t, store.folder(), tree{"SKILL.md": skillEntry.content, "run.sh": "sh", "win/dows.exe": "MZ\x00", ".env.example": "A=1", "docs/up": "sh"})
		script, err := os.Stat(filepath.Join(store.folder(), "run.sh"))
		disktest.Must(t, err)
		present, err := store.Find(origin)
		if err != nil || script.Mode()&(0o100|fs.ModeSetuid) != 0o100 || !exists(filepath.Join(store.folder(), "empty")) || len(present.Edits()) > 0 {
			t.Errorf("%q: %v, mode %v, edits %q", wrapper, err, script.Mode(), present.Edits())
		}
	}
}

func TestABadBundleIsRefusedAndTheOldVersionStays(t *testing.T) {
	beside := func(entries ...entry) []byte { return zipOf(t, append(entries, skillEntry)...) }
	good := beside()
	deep := []entry{}
	for at := range 12 {
		deep = append(deep, entry{name: fmt.Sprint(at, strings.Repeat("/d", 500))})
	}
	store := storeWith(t, "1")
	for name, bad := range map[string]struct {
		data  []byte
		cause string
	}{
		"a web page":         {[]byte("<html>"), "not a zip"},
		"cut short":          {good[:len(good)/2], "not a zip"},
		"a flipped bit":      {bytes.Replace(good, []byte("Recipe"), []byte("recipe"), 1), "damaged"},
		"no entries":         {zipOf(t), "no SKILL.md"},
		"two levels down":    {zipOf(t, entry{name: "a/b/SKILL.md", content: "x"}), "no SKILL.md"},
		"two skills":         {zipOf(t, entry{name: "a/SKILL.md", content: "x"}, entry{name: "b/SKILL.md", content: "x"}), "no SKILL.md"},
		"an empty skill":     {zipOf(t, entry{name: "SKILL.md"}), "empty"},
		"a huge skill":       {zipOf(t, entry{name: "SKILL.md", content: strings.Repeat("x", skill.MaxFileSize+1)}), "1 MiB"},
		"a parent path":      {beside(entry{name: "../x"}), "leaves"},
		"with backslashes":   {beside(entry{name: `a\..\..\x`}), "leaves"},
		"an absolute path":   {beside(entry{name: filepath.Join(store.Root(), "x")}), "leaves"},
		"a drive":            {beside(entry{name: `C:\x`}), "leaves"},
		"an absolute link":   {beside(link("l", store.Root())), "leaves"},
		"a climbing link":    {beside(link("a/l", "../..")), "leaves"},
		"a chain of links":   {beside(link("a", "."), link("b", "a/..")), "leaves"},
		"out of the wrapper": {zipOf(t, entry{name: "w/SKILL.md", content: "x"}, link("w/l", "../w")), "leaves"},
		"a file in a link":   {beside(link("a", "."), entry{name: "a/x"}), "both a file and a folder"},
		"a name twice":       {beside(skillEntry), "twice"},
		"a pipe":             {beside(entry{name: "p", mode: fs.ModeNamedPipe}), "neither a file"},
		"a long path":        {beside(entry{name: strings.Repeat("d/", 600) + "f"}), "limit of 1024 bytes"},
		"too many entries":   {zipOf(t, manyEntries(MaxBundleEntries+1)...), "limit of 5000"},
		"too many folders":   {beside(deep...), "limit of 5000"},
		"too large":          {claiming(t, MaxBundleBytes+1), "limit of 64 MiB"},
		"larger than stated": {claiming(t, 5), "damaged"},
	} {
		if _, err := store.Keep(t.Context(), offerOf("2"), serving(bad.data)); !errors.Is(err, ErrBundle) || !strings.Contains(err.Error(), bad.cause) {
			t.Errorf("%s: got %v, want %q", name, err, bad.cause)
		}
		wantTree(t, store.folder(), release("1"))
		wantTidy(t, store)
	}
}

func TestTheEntryLimitItselfIsAllowed(t *testing.T) {
	_, err := openBundle(zipOf(t, manyEntries(MaxBundleEntries)...))
	disktest.Must(t, err)
}

// A bundle is refused without a trace, or becomes an unedited install that no link leaves.
func FuzzBundle(f *testing.F) {
	f.Add(zipOf(f, skillEntry), "a/b", "../SKILL.md", true)
	f.Add(zipOf(f, entry{name: "w/skill.md", content: "x"}, link("w/l", ".")), `..\x`, "", false)
	f.Add(claiming(f, 5), "caf\xe9", "dot/..", false)
	f.Add([]byte("PK"), "dot/x", "..", true)
	f.Fuzz(func(t *testing.T, raw []byte, name, content string, isLink bool) {
		// Mutating a name is far likelier to pass the checksums than mutating a zip.
		extra := entry{name: strings.TrimRight(name[:min(len(name), 2000)], "/"), content: content}
		if isLink {
			extra.mode = fs.ModeSymlink
		}
		for _, data := range [][]byte{raw, zipOf(t, skillEntry, link("dot", "."), extra)} {
			outer, err := filepath.EvalSymlinks(t.TempDir())
			disktest.Must(t, err)
			store := quickStore(filepath.Join(outer, "root"))
			result, err := store.Keep(t.Context(), offerOf("1"), serving(data))
			wantTidy(t, store)
			if exists(store.folder()) != (err == nil) || err == nil && len(result.Install.Edits()) > 0 {
				t.Errorf("got %v, with edits %q", err, result.Install.Edits())
			}
			allowed := []string{outer, store.Root(), store.SkillsDir(), string(store.workFolder()) + ".lock"}
			disktest.Must(t, filepath.WalkDir(outer, func(path string, _ fs.DirEntry, err error) error {
				if target, err := filepath.EvalSymlinks(path); err == nil && !slices.Contains(allowed, path) && !strings.HasPrefix(target, store.folder()) {
					t.Errorf("%s leads to %s", path, target)
				}
				return err
			}))
		}
	})
}
