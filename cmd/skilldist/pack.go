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
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const checksumFile = "SHA256SUMS"

// manual is what every archive holds beside its programs: the docs, and the files that they refer to.
var manual = []string{
	"README.md", "CHANGELOG.md", "docs",
	"reports/reference.md", "reports/report.schema.json", "hostsim/hostfile/host.schema.json", "library/guide/SKILL.md",
}

// packedAt is the time of every entry, so that the same source gives the same bytes.
var packedAt = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

type entry struct {
	name string
	mode fs.FileMode
	data []byte
}

// pack makes one archive of each folder in stage. It unpacks into a folder of the same name.
func pack(checkout fs.FS, stage, out string) error {
	docs, docsErr := collect(checkout, 0o644, manual...)
	folders, stageErr := os.ReadDir(stage)
	if err := errors.Join(docsErr, stageErr); err != nil {
		return err
	}
	var checksums []byte
	for _, folder := range folders {
		programs, err := collect(os.DirFS(filepath.Join(stage, folder.Name())), 0o755, ".")
		if err != nil {
			return err
		}
		name, write := folder.Name()+".tar.gz", writeTar
		if strings.Contains(folder.Name(), "-windows-") {
			name, write = folder.Name()+".zip", writeZip
		}
		var archive bytes.Buffer
		if err := write(&archive, folder.Name(), slices.Concat(programs, docs)); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, name), archive.Bytes(), 0o644); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
	}
	return os.WriteFile(filepath.Join(out, checksumFile), checksums, 0o644)
}

// collect reads the files at and below the roots, except Go source and hidden files.
func collect(tree fs.FS, mode fs.FileMode, roots ...string) ([]entry, error) {
	var entries []entry
	for _, root := range roots {
		err := fs.WalkDir(tree, root, func(name string, file fs.DirEntry, err error) error {
			if err != nil || file.IsDir() || path.Ext(name) == ".go" || strings.HasPrefix(file.Name(), ".") {
				return err
			}
			data, err := fs.ReadFile(tree, name)
			entries = append(entries, entry{name, mode, data})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func writeTar(to io.Writer, folder string, entries []entry) error {
	compressed := gzip.NewWriter(to)
	archive := tar.NewWriter(compressed)
	for _, e := range entries {
		if err := archive.WriteHeader(&tar.Header{Name: path.Join(folder, e.name), Mode: int64(e.mode), Size: int64(len(e.data)), ModTime: packedAt}); err != nil {
			return err
		}
		if _, err := archive.Write(e.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(to io.Writer, folder string, entries []entry) error {
	archive := zip.NewWriter(to)
	for _, e := range entries {
		header := &zip.FileHeader{Name: path.Join(folder, e.name), Method: zip.Deflate, Modified: packedAt}
		header.SetMode(e.mode)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := file.Write(e.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
