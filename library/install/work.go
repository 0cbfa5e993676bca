package install

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/skillconform/skillconform/library/internal/disk"
)

const (
	workName = ".skillsearch-work"
	// lockWait is far more than the largest bundle takes to unpack and sync.
	lockWait = 30 * time.Second
)

// workFolder exists only while the holder of its lock works in it, or after a crash.
// The place of a tree in it says what is left to do, so no journal is needed.
type workFolder string

// place is a folder in the work folder.
type place string

const (
	// spare holds whole trees that are not wanted: a new version that was never
	// switched in, or an old one that is out.
	spare place = "spare"
	// aside holds an old version between the two renames.
	aside place = "aside"
	// leaving holds an install until its removal is in the log.
	leaving place = "leaving"
)

func (w workFolder) path(in place, name string) string {
	return filepath.Join(string(w), string(in), name)
}

// scratch returns a new path for a tree that is half made or half deleted.
func (w workFolder) scratch() string { return filepath.Join(string(w), "scratch-"+rand.Text()) }

func (w workFolder) lock(ctx context.Context, wait time.Duration) (unlock func(), err error) {
	return disk.Lock(ctx, string(w)+".lock", wait)
}

// everUsed is false where no process can be at work, since the lock file is never deleted.
func (w workFolder) everUsed() bool { return exists(string(w) + ".lock") }

// workFolder lies in the root, unless skills/ is a link to another file system.
func (s *Store) workFolder() workFolder {
	parent := s.root
	if info, err := os.Lstat(s.SkillsDir()); err == nil && info.Mode().Type() != fs.ModeDir && !disk.SameDevice(s.root, s.SkillsDir()) {
		if target, err := filepath.EvalSymlinks(s.SkillsDir()); err == nil {
			parent = filepath.Dir(target)
		}
	}
	return workFolder(filepath.Join(parent, workName))
}

// Recover completes or undoes what a killed process left, and returns the paths of
// what it moved to the trash. Call it before each scan: it costs two stat calls
// when there is nothing to do, and neither waits for nor disturbs a live process.
func (s *Store) Recover() (trashed []string, err error) {
	work := s.workFolder()
	if _, err := os.Lstat(string(work)); err != nil {
		return nil, nil
	}
	unlock, err := work.lock(context.Background(), 0)
	if errors.Is(err, disk.ErrBusy) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer unlock()
	if trashed, err = s.settle(work); err != nil {
		return trashed, err
	}
	return trashed, s.files.RemoveAll(string(work))
}

// exclusively runs change under the lock. Success, failure and a crash all end in settle.
func (s *Store) exclusively(ctx context.Context, change func(workFolder) error) (trashed []string, err error) {
	if err := s.files.MkdirAll(s.root, s.rootPerm); err != nil {
		return nil, err
	}
	if err := s.files.MkdirAll(s.SkillsDir(), 0o755); err != nil {
		return nil, err
	}
	work := s.workFolder()
	unlock, err := work.lock(ctx, lockWait)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if trashed, err = s.settle(work); err != nil {
		return trashed, err
	}
	if err = change(work); errors.Is(err, disk.ErrCrossDevice) {
		err = fmt.Errorf("%w: %s is a mount point; mount the whole root, or link to a folder inside the mount", err, s.SkillsDir())
	}
	more, unsettled := s.settle(work)
	if unsettled == nil {
		_ = s.files.RemoveAll(string(work)) // Only scratch is left, which Recover tries again.
	}
	return append(trashed, more...), errors.Join(err, unsettled)
}

// settle empties the places of the work folder. The caller holds the lock.
func (s *Store) settle(work workFolder) (trashed []string, err error) {
	// Spare comes last: a tree there shows that the second rename has not happened.
	for _, in := range []place{leaving, aside, spare} {
		trees, err := children(work.path(in, ""))
		if err != nil {
			return trashed, err
		}
		for _, tree := range trees {
			home, kept := filepath.Join(s.SkillsDir(), filepath.Base(tree)), ""
			if s.unfinished(work, in, tree) && !exists(home) {
				err = s.move(tree, home)
			} else if kept, err = s.dispose(work, tree); kept != "" {
				trashed = append(trashed, kept)
			}
			if err != nil {
				return trashed, fmt.Errorf("%s is kept until it can be put away: %w", tree, err)
			}
		}
	}
	return trashed, nil
}

// unfinished reports that the change which took tree out of skills/ never took effect.
func (s *Store) unfinished(work workFolder, in place, tree string) bool {
	switch in {
	case aside:
		return exists(work.path(spare, filepath.Base(tree)))
	case leaving:
		present, err := Read(tree)
		if err != nil {
			return true
		}
		found, stands, _ := s.tombstone(present.Origin)
		return !stands || string(found.Last.InstalledAt) != present.InstalledAt
	}
	return false
}

// dispose turns a tree into scratch or, if it may hold the user's work, into trash.
func (s *Store) dispose(work workFolder, tree string) (trashed string, err error) {
	if present, err := Read(tree); err == nil && present.disposable() || isVacant(tree) {
		return "", s.files.Rename(tree, work.scratch())
	}
	return s.Trash(tree)
}

// move is a rename that makes the parent folder.
func (s *Store) move(from, to string) error {
	if err := s.files.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return s.files.Rename(from, to)
}
