package install

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/skillconform/skillconform/library/skill"
)

// Outcome is what a call did to an install.
type Outcome string

// The outcomes.
const (
	Added     Outcome = "installed"
	Updated   Outcome = "updated"
	Unchanged Outcome = "unchanged"
	Removed   Outcome = "uninstalled"
)

// Result describes a finished call.
type Result struct {
	Outcome Outcome   `json:"outcome"`
	Install Installed `json:"install"`
	// Trashed holds the paths in the trash of what may be the user's work. Show them.
	Trashed []string `json:"trashed,omitempty"`
}

// Explain adds the paths in the trash to the error of the call.
func (r Result) Explain(err error) error {
	if len(r.Trashed) == 0 {
		return err
	}
	return fmt.Errorf("%w; what may hold your work is now in %s", err, strings.Join(r.Trashed, ", "))
}

// intent is who asks, which decides what may be overridden.
type intent int

const (
	retrieval intent = iota
	explicitInstall
	explicitUpdate
)

type request struct {
	Offer
	intent intent
	force  bool
	accept func(*skill.Skill) error
}

// Keep installs or updates a skill that retrieval is about to serve. For one that
// is current it reads the marker and no more. It fails, before any download, with
// ErrUninstalled, ErrEdited or ErrConflict; what is installed then stays as it is.
func (s *Store) Keep(ctx context.Context, offer Offer, fetch Fetch) (Result, error) {
	return s.KeepIf(ctx, offer, fetch, nil)
}

// KeepIf is Keep, but adds a new skill only if accept has no error for the bundle's own skill file.
func (s *Store) KeepIf(ctx context.Context, offer Offer, fetch Fetch, accept func(*skill.Skill) error) (Result, error) {
	return s.put(ctx, request{Offer: offer, intent: retrieval, accept: accept}, fetch)
}

// Install is Keep at the user's own wish, so it brings back an uninstalled skill.
// With force it downloads in any case, and moves an edited copy to the trash.
func (s *Store) Install(ctx context.Context, offer Offer, fetch Fetch, force bool) (Result, error) {
	return s.put(ctx, request{Offer: offer, intent: explicitInstall, force: force}, fetch)
}

// Update is Install for a skill that must be there, or else fails with ErrNotInstalled.
func (s *Store) Update(ctx context.Context, offer Offer, fetch Fetch, force bool) (Result, error) {
	return s.put(ctx, request{Offer: offer, intent: explicitUpdate, force: force}, fetch)
}

// put downloads with no lock held, so a slow catalogue delays no other host.
func (s *Store) put(ctx context.Context, req request, fetch Fetch) (Result, error) {
	var err error
	if req.Offer, err = req.checked(); err != nil {
		return Result{}, err
	}
	status, present, err := s.admitUnlocked(ctx, req)
	if err != nil {
		return Result{}, err
	}
	var opened *bundle
	if status != Current || req.mustCompare() {
		data, err := fetch(ctx)
		if err == nil {
			opened, err = openBundle(data)
		}
		if err != nil {
			return Result{}, fmt.Errorf("%q: %w", req.Origin(), err)
		}
	} else if req.intent != explicitInstall {
		return Result{Outcome: Unchanged, Install: present}, nil
	}
	result := Result{Outcome: Unchanged, Install: present}
	trashed, err := s.exclusively(ctx, func(work workFolder) (err error) {
		if opened != nil {
			result, err = s.commit(work, req, opened)
		}
		if err == nil && req.intent == explicitInstall {
			err = s.reinstate(req.Origin())
		}
		return err
	})
	result.Trashed = trashed
	return result, err
}

// mustCompare reports that only the bundle itself can show whether there is work to do.
func (r request) mustCompare() bool {
	return r.force || r.intent != retrieval && r.Version == "" && r.SHA256 == ""
}

// admitUnlocked takes the lock only to confirm a refusal, because an install that
// another host is switching looks edited, or missing, for a moment.
func (s *Store) admitUnlocked(ctx context.Context, req request) (Status, Installed, error) {
	status, present, err := s.admit(req)
	if work := s.workFolder(); (errors.Is(err, ErrEdited) || errors.Is(err, ErrNotInstalled)) && work.everUsed() {
		if unlock, busy := work.lock(ctx, lockWait); busy == nil {
			defer unlock()
			return s.admit(req)
		}
	}
	return status, present, err
}

// admit finds the request's place, or the reason to refuse it.
func (s *Store) admit(req request) (Status, Installed, error) {
	status, present, err := s.locate(req.Offer)
	if err == nil && status == Absent && req.intent == retrieval {
		status, err = s.absence(req.Origin())
	}
	switch {
	case err != nil:
	case status == Uninstalled:
		err = fmt.Errorf("%q was %w; `skillsearch install` brings it back", req.Origin(), ErrUninstalled)
	case status == Absent && req.intent == explicitUpdate:
		err = fmt.Errorf("%q is %w; use `skillsearch install`", req.Origin(), ErrNotInstalled)
	case status == Conflicting:
		err = fmt.Errorf("%q with id %q: %w in %s; uninstall that one first", req.Origin(), req.ID, ErrConflict, present.Folder)
	case status == Obstructed && !req.force:
		err = fmt.Errorf("%s has no readable marker, so it counts as %w; move it away, or use --force, which moves it to the trash", present.Folder, ErrEdited)
	case status == Outdated && !req.force:
		err = refuseIfEdited(present)
	}
	return status, present, err
}

func refuseIfEdited(present Installed) error {
	edits := present.Edits()
	if len(edits) == 0 {
		return nil
	}
	const shown = 5
	list := fmt.Sprintf("%q", edits[:min(len(edits), shown)])
	if len(edits) > shown {
		list += fmt.Sprintf(" and %d more", len(edits)-shown)
	}
	return fmt.Errorf("%q was %w (%s) and is not updated; `skillsearch update --force` with that origin does it, and moves this copy to the trash", present.Origin, ErrEdited, list)
}

// commit runs under the lock, and decides again: another host may have come first.
func (s *Store) commit(work workFolder, req request, opened *bundle) (Result, error) {
	status, present, err := s.admit(req)
	if err != nil {
		return Result{}, err
	}
	unchanged := Result{Outcome: Unchanged, Install: present}
	if status == Current && !req.mustCompare() {
		return unchanged, nil
	}
	staging := work.scratch()
	marker, err := opened.build(s.files, staging, req.Offer)
	if err == nil && status == Absent && req.accept != nil {
		var loaded *skill.Skill
		if loaded, err = skill.Load(filepath.Join(staging, opened.skillFile)); err == nil {
			err = req.accept(loaded)
		}
	}
	if err != nil {
		return Result{}, fmt.Errorf("%q: %w", req.Origin(), err)
	}
	if status == Current {
		edited := refuseIfEdited(present)
		if maps.Equal(marker.Files, present.manifest()) && (edited == nil || !req.force) {
			return unchanged, nil
		}
		if edited != nil && !req.force {
			return Result{}, edited
		}
	}
	if err := s.switchIn(work, staging, present.Folder); err != nil {
		return Result{}, fmt.Errorf("%q: %w", req.Origin(), err)
	}
	result := Result{Outcome: Updated, Install: Installed{Marker: marker.Marker, Dir: present.Folder, Folder: present.Folder}}
	if present.Origin == "" {
		result.Outcome = Added
	}
	return result, nil
}

// switchIn puts a finished tree at folder. What was there stays in the work folder,
// for settle to put back or to dispose of.
func (s *Store) switchIn(work workFolder, staging, folder string) error {
	if err := s.files.SyncTree(staging); err != nil {
		return err
	}
	if !exists(folder) {
		return s.files.Rename(staging, folder)
	}
	name := filepath.Base(folder)
	ready := work.path(spare, name)
	if err := s.move(staging, ready); err != nil {
		return err
	}
	if err := s.files.Exchange(ready, folder); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	if err := s.move(folder, work.path(aside, name)); err != nil {
		return err
	}
	return s.files.Rename(ready, folder)
}
