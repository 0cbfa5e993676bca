//go:build !windows

package atomicfile

import (
	"io/fs"
	"path/filepath"

	"github.com/google/renameio/v2"
)

type stagedFile = renameio.PendingFile

func stage(target string, perm fs.FileMode) (*stagedFile, error) {
	return renameio.NewPendingFile(target,
		renameio.WithTempDir(filepath.Dir(target)),
		renameio.WithPermissions(perm),
		renameio.WithExistingPermissions())
}
