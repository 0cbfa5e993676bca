package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func sampleCheckout() fstest.MapFS {
	checkout := fstest.MapFS{"docs/ci.md": {}, "docs/docs.go": {}, "docs/.DS_Store": {}}
	for _, name := range manual {
		if name != "docs" {
			checkout[name] = &fstest.MapFile{}
		}
	}
	return checkout
}

func sampleStage(t *testing.T) string {
	stage := t.TempDir()
	check(t, os.CopyFS(stage, fstest.MapFS{
		"kit-linux-arm64/kit":       {Data: []byte("for Linux")},
		"kit-windows-amd64/kit.exe": {Data: []byte("for Windows")},
	}))
	return stage
}

func TestPack(t *testing.T) {
	out := t.TempDir()
	check(t, pack(sampleCheckout(), sampleStage(t), out))
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(out, name))
		check(t, err)
		return data
	}
	tarred, zipped := read("kit-linux-arm64.tar.gz"), read("kit-windows-amd64.zip")

	want := fmt.Sprintf("%x  kit-linux-arm64.tar.gz\n%x  kit-windows-amd64.zip\n", sha256.Sum256(tarred), sha256.Sum256(zipped))
	if got := string(read(checksumFile)); got != want {
		t.Errorf("checksums:\n%s\nwant:\n%s", got, want)
	}

	modes := tarModes(t, tarred)
	for name, want := range map[string]int64{"kit": 0o755, "README.md": 0o644, "docs/ci.md": 0o644, "docs/docs.go": 0, "docs/.DS_Store": 0} {
		if got := modes["kit-linux-arm64/"+name]; got != want {
			t.Errorf("%s has the mode %o, want %o, where 0 is absent", name, got, want)
		}
	}

	archive, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	check(t, err)
	if program, err := fs.ReadFile(archive, "kit-windows-amd64/kit.exe"); string(program) != "for Windows" {
		t.Errorf("the zip holds %q, %v", program, err)
	}
}

func TestPackRefusesAnIncompleteManual(t *testing.T) {
	checkout := sampleCheckout()
	delete(checkout, "README.md")
	if err := pack(checkout, sampleStage(t), t.TempDir()); err == nil || !strings.Contains(err.Error(), "README.md") {
		t.Errorf("got %v, want an error that names README.md", err)
	}
}

func tarModes(t *testing.T, compressed []byte) map[string]int64 {
	plain, err := gzip.NewReader(bytes.NewReader(compressed))
	check(t, err)
	archive, modes := tar.NewReader(plain), map[string]int64{}
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return modes
		}
		check(t, err)
		modes[header.Name] = header.Mode
	}
}
