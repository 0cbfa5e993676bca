package install

import (
	"context"
	"fmt"
	"path/filepath"
)

// Uninstall removes the whole install folder of origin, whichever host made it, and
// records that in the log, after which retrieval does not bring the skill back.
// If the record cannot be written, the skill stays.
func (s *Store) Uninstall(ctx context.Context, origin string) (Result, error) {
	// A mistyped origin should leave no trace, not even a lock file.
	if _, err := s.copies(origin); err != nil && !s.workFolder().everUsed() {
		return Result{}, err
	}
	var result Result
	trashed, err := s.exclusively(ctx, func(work workFolder) error {
		copies, err := s.copies(origin)
		if err != nil {
			return err
		}
		for _, present := range copies {
			if err := s.remove(work, present); err != nil {
				return fmt.Errorf("uninstall %q: %w", present.Origin, err)
			}
		}
		result = Result{Outcome: Removed, Install: copies[0]}
		return nil
	})
	result.Trashed = trashed
	return result, err
}

// KeepAway records the removal of an install from another store, so that retrieval does not bring it here either.
func (s *Store) KeepAway(ctx context.Context, marker Marker) (trashed []string, err error) {
	return s.exclusively(ctx, func(workFolder) error { return s.record(marker) })
}

// remove takes effect with the record. Until then, settle puts the folder back.
func (s *Store) remove(work workFolder, present Installed) error {
	name := filepath.Base(present.Folder)
	if err := s.move(present.Folder, work.path(leaving, name)); err != nil {
		return err
	}
	if err := s.record(present.Marker); err != nil {
		return err
	}
	return s.move(work.path(leaving, name), work.path(spare, name))
}
