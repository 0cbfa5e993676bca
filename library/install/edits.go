package install

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/skillconform/skillconform/library/internal/jsonfile"
)

// manifest maps the path of each installed file to its SHA-256, or of a link to its target.
type manifest map[string]string

// jsonSafe spells a name so that it reads back from JSON, even in a legacy encoding.
func jsonSafe(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return strconv.Quote(name)
}

func linkDigest(target string) string { return "link:" + jsonSafe(filepath.ToSlash(target)) }

// isLitter reports what Python and macOS leave behind, which is nobody's work.
func isLitter(name string) bool {
	return name == "__pycache__" || name == ".DS_Store" || name == "__MACOSX"
}

// manifest returns nil for the marker of another host.
func (i Installed) manifest() manifest {
	var marker struct {
		Files manifest `json:"files"`
	}
	if jsonfile.Read(filepath.Join(i.Dir, MarkerName), MaxMarkerBytes, &marker) != nil || len(marker.Files) == 0 {
		return nil
	}
	return marker.Files
}

// Edits returns the paths in Folder that the user changed, added or deleted, in
// order. What cannot be read counts as changed. Under another host's marker, which
// has no digests, they are the files that are newer than the marker.
func (i Installed) Edits() []string {
	expected := i.manifest()
	marker := filepath.Join(i.Dir, MarkerName)
	written, err := os.Stat(marker)
	if err != nil {
		return []string{MarkerName}
	}
	var edits []string
	unseen, buffer := maps.Clone(expected), make([]byte, 32<<10)
	_ = filepath.WalkDir(i.Folder, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			edits = append(edits, relative(i.Folder, path))
		case entry.IsDir() && isLitter(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || isLitter(entry.Name()) || path == marker:
		case expected == nil:
			if info, err := entry.Info(); err != nil || info.ModTime().After(written.ModTime()) {
				edits = append(edits, relative(i.Folder, path))
			}
		default:
			key := jsonSafe(relative(i.Dir, path))
			delete(unseen, key)
			if want := expected[key]; want == "" || want != digestOf(path, entry, buffer) {
				edits = append(edits, relative(i.Folder, path))
			}
		}
		return nil
	})
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(edits, maps.Keys(unseen)))))
}

// disposable reports that the install is certain to hold none of the user's work.
// Times alone cannot show that: a file that was moved in keeps its old one.
func (i Installed) disposable() bool { return i.manifest() != nil && len(i.Edits()) == 0 }

func relative(base, path string) string {
	if inside, ok := strings.CutPrefix(path, base+string(filepath.Separator)); ok {
		return filepath.ToSlash(inside)
	}
	return path
}

// digestOf returns "" for what cannot be read.
func digestOf(path string, entry fs.DirEntry, buffer []byte) string {
	if !entry.Type().IsRegular() {
		target, err := os.Readlink(path)
		if err != nil {
			return ""
		}
		return linkDigest(target)
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash := sha256.New()
	// No installed file is larger, so the rest of a huge one need not be read.
	if _, err := io.CopyBuffer(hash, io.LimitReader(file, MaxBundleBytes+1), buffer); err != nil {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}
