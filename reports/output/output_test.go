package output_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
	"github.com/skillconform/skillconform/reports/output"
)

const formats = "cucumber.json junit.xml report.html report.json report.md"

func files(t *testing.T, dir string) string {
	t.Helper()
	var names []string
	expect.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && name != ".skillconform-files" {
			names = append(names, name)
		}
		return err
	}))
	return strings.Join(names, " ")
}

func put(t *testing.T, path, text string) {
	t.Helper()
	expect.NoError(t, os.WriteFile(path, []byte(text), 0o600))
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	expect.NoError(t, err)
	return string(data)
}

func TestASecondRunRemovesOnlyWhatTheFirstWrote(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "out")
	first := sample.Core("a", "b", "c")
	failure := sample.Spoil(first, reports.Fail, sample.On("a", "auto", "S1"))[0]
	expect.NoError(t, output.Check(dir))
	expect.NoError(t, output.Write(dir, first))
	expect.Holds(t, content(t, filepath.Join(dir, "evidence", failure.Key().ID()+".txt")), "FAIL S1", "==== stderr ====\nscanned 2 directories")

	put(t, filepath.Join(dir, "badges", "mine.svg"), "<svg/>")
	put(t, filepath.Join(dir, "badges", "c.svg"), "edited")
	expect.NoError(t, output.Write(dir, sample.Core("a")))
	expect.Equal(t, "files", files(t, dir), "badges/a.svg badges/c.svg badges/mine.svg "+formats)
	r, err := reports.Read(dir)
	expect.NoError(t, err)
	expect.Equal(t, "certified", r.Certificates[0].Certified, true)
}

func TestOwnFilesAreKnownWithoutTheManifest(t *testing.T) {
	for _, r := range []*reports.Report{sample.Poisoned(), sample.Core()} {
		dir := t.TempDir()
		expect.NoError(t, output.Write(dir, r))
		expect.NoError(t, os.Remove(filepath.Join(dir, ".skillconform-files")))
		expect.NoError(t, output.Write(dir, r))
		expect.Holds(t, files(t, dir), "report.html")
	}
}

func TestAnotherToolsFileIsNotOverwritten(t *testing.T) {
	dir := t.TempDir()
	const theirs = `<testsuites name="unit tests of skillconform"/>`
	put(t, filepath.Join(dir, "junit.xml"), theirs)
	expect.Error(t, output.Check(dir), "junit.xml", "--out")
	expect.Error(t, output.Write(dir, sample.Core("a")), "junit.xml", "--out")
	expect.Equal(t, "files", files(t, dir), "junit.xml")
	expect.Equal(t, "junit.xml", content(t, filepath.Join(dir, "junit.xml")), theirs)
	expect.Error(t, output.Check(filepath.Join(dir, "junit.xml")), "--out")
}

func TestAManifestCannotDeleteOtherFiles(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	put(t, filepath.Join(elsewhere, "thesis"), "text")
	put(t, filepath.Join(dir, "notes"), "text")
	expect.NoError(t, os.Symlink(elsewhere, filepath.Join(dir, "evidence")))
	var manifest strings.Builder
	for _, name := range []string{"notes", "evidence/thesis", "badges/../notes", filepath.Join(elsewhere, "thesis"), "../" + filepath.Base(elsewhere) + "/thesis"} {
		fmt.Fprintf(&manifest, "%x  %s\n", sha256.Sum256([]byte("text")), name)
	}
	put(t, filepath.Join(dir, ".skillconform-files"), manifest.String())
	expect.NoError(t, output.Write(dir, sample.Core("a")))
	expect.Equal(t, "elsewhere", files(t, elsewhere), "thesis")
	expect.Holds(t, files(t, dir), "notes")
}

func BenchmarkWriteAFullRun(b *testing.B) {
	dir, r := b.TempDir(), sample.Full()
	for b.Loop() {
		expect.NoError(b, output.Write(dir, r))
	}
}
