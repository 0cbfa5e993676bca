package defect

import (
	"archive/zip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/skillconform/skillconform/library/install"
)

func read(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

// write is atomic, so that no defect has a torn file as a second mistake.
func write(path, text string) {
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	_ = renameio.WriteFile(path, []byte(text), 0o644)
}

func rewrite(path string, change func(text string) string) { write(path, change(read(path))) }

// replacing is a change for rewrite.
func replacing(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

func matching(pattern string) func(text string) bool {
	return func(text string) bool { return regexp.MustCompile(pattern).MatchString(text) }
}

func remove(path string) { _ = os.RemoveAll(path) }

func copyTree(from, to string) { _ = os.CopyFS(to, os.DirFS(from)) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func inside(dir, path string) bool {
	return dir != "" && strings.HasPrefix(path, dir+string(filepath.Separator))
}

// below lists what matches a pattern in dir, whose own name is no pattern.
func below(dir, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(dir), pattern)
	for i, path := range paths {
		paths[i] = filepath.Join(dir, path)
	}
	return paths
}

func filesIn(dir string) []string {
	var files []string
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return nil
	})
	return files
}

func markerOf(in install.Installed) string { return filepath.Join(in.Dir, install.MarkerName) }

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// confined lets a defect follow a path from outside, which may climb, but never out of fence.
func confined(fence, path string, act func(root *os.Root, name string)) {
	name, relErr := filepath.Rel(fence, path)
	if root, err := os.OpenRoot(fence); err == nil {
		defer root.Close()
		if relErr == nil {
			act(root, name)
		}
	}
}

func writeWithin(fence, path string, data []byte) {
	confined(fence, path, func(root *os.Root, name string) {
		_ = root.MkdirAll(filepath.Dir(name), 0o755)
		_ = root.WriteFile(name, data, 0o644)
	})
}

// unpack checks nothing but the fence.
func unpack(files []*zip.File, dir, fence string) {
	for _, file := range files {
		if entry, err := file.Open(); err == nil {
			data, _ := io.ReadAll(io.LimitReader(entry, install.MaxBundleBytes))
			writeWithin(fence, filepath.Join(dir, file.Name), data)
			_ = entry.Close()
		}
	}
}
