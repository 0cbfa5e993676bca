package output

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/reports/internal/disk"
)

// manifestName is the file that lists what the kit wrote, in the format of sha256sum.
const manifestName = ".skillconform-files"

type listed struct{ name, digest string }

// manifest is the only authority for deleting: a file goes only if both its name and its content are listed.
type manifest struct {
	dir   string
	files map[listed]bool
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func openManifest(dir string) (*manifest, error) {
	if dir == "" {
		return nil, errors.New("--out is empty: name a directory for the report")
	}
	data, err := os.ReadFile(filepath.Join(dir, manifestName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot use %s for the report; choose another directory with --out: %w", dir, err)
	}
	m := &manifest{dir, map[listed]bool{}}
	for line := range strings.Lines(string(data)) {
		if sum, name, ok := strings.Cut(strings.TrimSpace(line), "  "); ok && filepath.IsLocal(name) {
			m.files[listed{name, sum}] = true
		}
	}
	return m, nil
}

// signature is how each format begins. It recognises the kit's files where the
// manifest was lost, as it is when a CI system archives no hidden files.
var signature = regexp.MustCompile(`^(\{\s*"schema": \d+,\s*"kit"|# skillconform report|skillconform: |\[\{"uri":"skillconform/|\[\]|<(?s:.*)(<title>|<testsuites name=")skillconform)`)

// refuseForeign fails if writing the named files would overwrite one that is not the kit's.
func (m *manifest) refuseForeign(names iter.Seq[string]) error {
	for _, name := range slices.Sorted(names) {
		target := filepath.Join(m.dir, name)
		info, err := os.Stat(target)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil && info.Mode().IsRegular() && (info.Size() == 0 || isSigned(target)) {
			continue
		}
		return fmt.Errorf("%s is in the way, and skillconform did not write it: move it, or choose another directory with --out", target)
	}
	return nil
}

func isSigned(target string) bool {
	file, err := os.Open(target)
	if err != nil {
		return false
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 512))
	return err == nil && signature.Match(start)
}

// save writes the manifest, with files added to it.
func (m *manifest) save(files map[string][]byte) error {
	for name, data := range files {
		m.files[listed{name, digest(data)}] = true
	}
	var out bytes.Buffer
	for _, file := range slices.SortedFunc(maps.Keys(m.files), func(a, b listed) int { return strings.Compare(a.name, b.name) }) {
		fmt.Fprintf(&out, "%s  %s\n", file.digest, file.name)
	}
	return disk.Write(filepath.Join(m.dir, manifestName), out.Bytes())
}

// replaceWith removes the badges and evidence that are not among files, and lists files alone.
func (m *manifest) replaceWith(files map[string][]byte) error {
	root, err := os.OpenRoot(m.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for file := range m.files {
		folder := path.Dir(file.name)
		if _, current := files[file.name]; current || folder != badgeFolder && folder != evidenceFolder {
			continue
		}
		if data, err := root.ReadFile(file.name); err != nil || digest(data) != file.digest {
			continue
		}
		if err := root.Remove(file.name); err != nil {
			return fmt.Errorf("cannot remove a file of an earlier run from %s: %w", m.dir, err)
		}
		if info, err := root.Lstat(folder); err == nil && info.IsDir() {
			_ = root.Remove(folder) // fails, as it should, while the folder holds anything
		}
	}
	clear(m.files)
	return m.save(files)
}
