package sandbox

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"syscall"
)

// Bounds on what a runaway host can make the kit read. Fixtures are a few small files.
const (
	maxTreeEntries = 20000
	maxFileRead    = 1 << 20
)

// Tree maps the paths below a directory to what they were at one moment.
type Tree map[string]fs.FileInfo

// Snapshot follows no link but dir itself. A missing directory is empty.
func Snapshot(dir string) Tree {
	tree := Tree{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if len(tree) >= maxTreeEntries {
			return fs.SkipAll
		}
		if err == nil && path != "." {
			if info, err := entry.Info(); err == nil {
				tree[path] = info
			}
		}
		return nil
	})
	return tree
}

// Paths lists the tree in order.
func (t Tree) Paths() []string { return slices.Sorted(maps.Keys(t)) }

// Changes lists what was added (+), removed (-) or written (~) since before.
func (t Tree) Changes(before Tree) []string {
	var changes []string
	for _, path := range before.Paths() {
		if t[path] == nil {
			changes = append(changes, "- "+path)
		}
	}
	for _, path := range t.Paths() {
		switch was, is := before[path], t[path]; {
		case was == nil:
			changes = append(changes, "+ "+path)
		case !is.IsDir() && !Untouched(was, is):
			changes = append(changes, "~ "+path)
		}
	}
	return changes
}

// Untouched tells whether a file was neither replaced nor written between two looks.
func Untouched(was, is fs.FileInfo) bool {
	return os.SameFile(was, is) && was.ModTime().Equal(is.ModTime()) && was.Size() == is.Size()
}

// ReadFile reads the start of a file that a host may have made, and never waits on a pipe.
// A missing file is empty: the caller's comparison then names it.
func ReadFile(path string) string {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return ""
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	data, _ := io.ReadAll(io.LimitReader(file, maxFileRead))
	return string(data)
}
