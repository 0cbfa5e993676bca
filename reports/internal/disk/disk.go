// Package disk writes files so that a reader sees the old one or the new one, whole.
package disk

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// Write replaces the file at path, and creates its folder if need be. A symlink there is replaced, not followed.
func Write(path string, data []byte) error {
	dir := filepath.Dir(path)
	err := os.MkdirAll(dir, 0o755)
	if err == nil {
		err = renameio.WriteFile(path, data, 0o644, renameio.WithTempDir(dir))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

// WriteThrough is Write for a file of the user's, which stays a symlink if it is one.
func WriteThrough(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return Write(path, data)
}
