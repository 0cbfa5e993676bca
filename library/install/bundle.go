package install

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/skill"
)

// The limits of one bundle.
const (
	MaxBundleBytes   = 64 << 20
	MaxBundleEntries = 5000
	// MaxDownloadBytes is the largest bundle, stored uncompressed, with its headers.
	MaxDownloadBytes = MaxBundleBytes + 4<<20

	maxPathBytes = 1024
	// archive/zip spends memory on each header before it can be asked how many there
	// are. Counting signatures overcounts, since a bundle may store zips of its own.
	maxSignatures = 40 * MaxBundleEntries
)

// bundle is a zip whose names were checked, with its wrapper and litter dropped.
type bundle struct {
	dirs      []string // parents first
	files     []bundleFile
	skillFile string
}

// bundleFile is a file or a link.
type bundleFile struct {
	path string
	*zip.File
}

func refuse(cause string) error { return fmt.Errorf("%w: %s", ErrBundle, cause) }

func refuseEntry(name, cause string) error { return refuse(fmt.Sprintf("%.200q %s", name, cause)) }

func openBundle(data []byte) (*bundle, error) {
	tooMany := refuse(fmt.Sprintf("it has more than the limit of %d entries", MaxBundleEntries))
	if bytes.Count(data, []byte("PK\x01\x02")) > maxSignatures {
		return nil, tooMany
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, refuse("it is not a zip file, or was cut short")
	}
	if len(archive.File) > MaxBundleEntries {
		return nil, tooMany
	}
	entries, err := checkedEntries(archive)
	if err != nil {
		return nil, err
	}
	entries, skillFile := unwrap(entries)
	if skillFile == "" {
		return nil, refuse("it has no " + skill.FileName + ", neither at its top nor in a single folder around all else")
	}
	opened, isDir := &bundle{skillFile: skillFile}, map[string]bool{".": true}
	for _, entry := range entries {
		dir := entry.path
		if !entry.isDir() {
			dir, opened.files = path.Dir(dir), append(opened.files, entry)
		}
		for ; !isDir[dir]; dir = path.Dir(dir) {
			isDir[dir], opened.dirs = true, append(opened.dirs, dir)
		}
		if len(opened.dirs) > MaxBundleEntries {
			return nil, tooMany
		}
	}
	slices.Sort(opened.dirs)
	isFile := map[string]bool{}
	for _, file := range opened.files {
		if isDir[file.path] || isFile[file.path] {
			return nil, refuseEntry(file.path, "occurs twice, or is both a file and a folder")
		}
		isFile[file.path] = true
	}
	return opened, nil
}

func (f bundleFile) isDir() bool { return f.Mode().IsDir() || strings.HasSuffix(f.Name, `\`) }

func (f bundleFile) isLink() bool { return f.Mode().Type() == fs.ModeSymlink }

// checkedEntries refuses what may not be unpacked, and leaves out what is not.
func checkedEntries(archive *zip.Reader) ([]bundleFile, error) {
	var entries []bundleFile
	var total uint64
	for _, file := range archive.File {
		// archive/zip fails an entry that gives more than it declares.
		if total += min(file.UncompressedSize64, MaxBundleBytes+1); total > MaxBundleBytes {
			return nil, refuse(fmt.Sprintf("it unpacks to more than the limit of %d MiB", MaxBundleBytes>>20))
		}
		name := strings.ReplaceAll(file.Name, `\`, "/") // As Windows tools write them.
		entry, parts := bundleFile{path: path.Clean(name), File: file}, strings.Split(name, "/")
		switch {
		case len(name) > maxPathBytes:
			return nil, refuseEntry(name, fmt.Sprintf("is longer than the limit of %d bytes for a path", maxPathBytes))
		case entry.isDir() && (entry.path == "." || entry.path == "/"):
		case isAbsolute(entry.path) || slices.Contains(parts, "..") || strings.ContainsRune(name, 0):
			return nil, refuseEntry(file.Name, "leaves the skill's folder")
		case slices.ContainsFunc(parts, isDropped):
		case !entry.isDir() && !entry.isLink() && !file.Mode().IsRegular():
			return nil, refuseEntry(name, "is neither a file, a folder nor a link")
		case file.Flags&1 != 0:
			return nil, refuseEntry(name, "is encrypted")
		default:
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

// isAbsolute judges a path alike on every system.
func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 1 && name[1] == ':'
}

// isDropped includes a packed marker, which would claim an origin of its choosing.
func isDropped(name string) bool {
	return name == "__MACOSX" || name == ".DS_Store" || strings.EqualFold(name, MarkerName)
}

// unwrap drops a wrapper and finds the skill file, which is "" if there is none.
func unwrap(entries []bundleFile) (inner []bundleFile, skillFile string) {
	if skillFile = topSkillFile(entries); skillFile != "" || len(entries) == 0 {
		return entries, skillFile
	}
	wrapper, _, _ := strings.Cut(entries[0].path, "/")
	for _, entry := range entries {
		if rest, inside := strings.CutPrefix(entry.path, wrapper+"/"); inside {
			inner = append(inner, bundleFile{path: rest, File: entry.File})
		} else if entry.path != wrapper || !entry.isDir() {
			return nil, ""
		}
	}
	return inner, topSkillFile(inner)
}

func topSkillFile(entries []bundleFile) (found string) {
	for _, entry := range entries {
		if !entry.isDir() && found != skill.FileName && strings.EqualFold(entry.path, skill.FileName) {
			found = entry.path
		}
	}
	return found
}
