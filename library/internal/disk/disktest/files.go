package disktest

import (
	"os"
	"path/filepath"
	"testing"
)

// Failer is the part of a test, or of a property check, that ends it.
type Failer interface {
	Helper()
	Fatal(args ...any)
}

// Must ends the test on an error.
func Must(t Failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write makes a file and its folders.
func Write(t Failer, path, content string) {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(t, os.WriteFile(path, []byte(content), 0o644))
}

// Read returns a file that must exist.
func Read(t Failer, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	Must(t, err)
	return string(data)
}

// Names lists a folder, which may be missing.
func Names(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// Chmod changes a mode until the test ends.
func Chmod(t *testing.T, path string, mode os.FileMode) {
	t.Helper()
	Must(t, os.Chmod(path, mode))
	t.Cleanup(func() { _ = os.Chmod(path, 0o755) })
}
