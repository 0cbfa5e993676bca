package library

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/skillconform/skillconform/library/catalog"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/render"
)

const (
	// downloadBudget bounds one skill's install or update for a user who is waiting for it.
	downloadBudget = 2 * time.Minute
	// parallelUpdates is kept low, since catalogues limit each address.
	parallelUpdates = 4
)

// stores are where this host's installs may lie: its private cache, if it has not joined, and the shared root.
func (l *Library) stores() []*install.Store {
	stores := slices.Compact([]*install.Store{l.downloads, l.shared})
	return slices.DeleteFunc(stores, func(store *install.Store) bool { return store == nil })
}

// kept is an install and the store that holds it.
type kept struct {
	install.Installed
	store *install.Store
}

// kept lists the installs of one origin, or of all for an empty one. SOURCE/ID, as search prints it and Install takes it, does as well.
func (l *Library) kept(origin string) ([]kept, error) {
	if origin != "" {
		source, slug, err := install.SplitOrigin(origin)
		if err != nil {
			return nil, engine.Errorf(engine.CodeInvalidArgument, "%w", err)
		}
		origin = install.Origin(source, slug)
	}
	var all []kept
	for _, store := range l.stores() {
		// An install that a killed update left aside is put back first. Doctor reports one that cannot be.
		trashed, _ := store.Recover()
		l.warn(render.Trashed(trashed))
		installs, err := store.List()
		if err != nil {
			return nil, err
		}
		for _, present := range installs {
			all = append(all, kept{present, store})
		}
	}
	if origin != "" {
		all = named(all, origin)
	}
	if origin != "" && len(all) == 0 {
		return nil, engine.Errorf(engine.CodeNotFound, "%q is not installed; `skillsearch installed` lists what is", origin)
	}
	return all, nil
}

// named keeps the copies of one skill. An origin goes before an id that reads the same.
func named(all []kept, ref string) []kept {
	source, id, _ := strings.Cut(ref, "/")
	for _, matches := range []func(kept) bool{
		func(k kept) bool { return k.Origin == ref },
		func(k kept) bool { return k.Source == source && k.CatalogID == id },
	} {
		if at := slices.IndexFunc(all, matches); at >= 0 {
			origin := all[at].Origin
			return slices.DeleteFunc(all, func(k kept) bool { return k.Origin != origin })
		}
	}
	return nil
}

// Installed lists the skills that came from a catalogue or a seed, whichever host installed them.
func (l *Library) Installed(context.Context) ([]engine.Install, error) {
	all, err := l.kept("")
	installs := make([]engine.Install, len(all))
	for i, k := range all {
		installs[i] = engine.Install{
			Version: k.Version, Origin: k.Origin, Source: k.Source, Slug: k.Slug,
			SkillVersion: k.SkillVersion, SHA256: k.SHA256, InstalledAt: k.InstalledAt, Dir: k.Folder,
		}
	}
	return installs, err
}

// Install fetches SOURCE/ID into the shared root, also if it was uninstalled before.
func (l *Library) Install(ctx context.Context, ref string) (engine.Change, error) {
	if _, _, err := install.SplitOrigin(ref); err != nil {
		return engine.Change{}, engine.Errorf(engine.CodeInvalidArgument, "%w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, downloadBudget)
	defer cancel()
	hit, err := l.catalogs.Resolve(ctx, ref)
	if err != nil {
		return engine.Change{}, coded(err)
	}
	change, err := l.share(ctx, hit.Offer, l.catalogs.Fetch(hit), false)
	if err != nil || l.downloads == nil || l.downloads == l.shared {
		return change, err
	}
	// The private cache has its own record of removals, which nothing else could lift.
	if status, _, _ := l.downloads.Status(hit.Offer); status == install.Uninstalled {
		private, err := l.downloads.Install(ctx, hit.Offer, l.catalogs.Fetch(hit), false)
		l.warn(render.Trashed(private.Trashed))
		change.Reason = ""
		return change, coded(err)
	}
	return change, nil
}

// share puts a skill into the shared root at the user's wish.
func (l *Library) share(ctx context.Context, offer install.Offer, fetch install.Fetch, force bool) (engine.Change, error) {
	if l.shared == nil {
		return engine.Change{}, errNoRoot
	}
	change, err := changeOf(l.shared.Install(ctx, offer, fetch, force))
	if !l.settings.Joined() {
		change.Reason = "this host does not read the shared root, so only the others will serve it"
	}
	return change, err
}

// Update refreshes one origin, or every install when origin is empty. One that fails does not stop the others.
func (l *Library) Update(ctx context.Context, origin string, force bool) ([]engine.Change, error) {
	all, err := l.kept(origin)
	if err != nil {
		return nil, err
	}
	if origin == "" {
		all = slices.DeleteFunc(all, func(k kept) bool { return k.Source == install.SourceSeed })
	}
	changes, failures := make([]engine.Change, len(all)), make([]error, len(all))
	var updates errgroup.Group
	updates.SetLimit(parallelUpdates)
	for i, k := range all {
		updates.Go(func() error {
			changes[i], failures[i] = l.update(ctx, k, force)
			if failures[i] == nil {
				return nil
			}
			changes[i] = engine.Change{
				Origin: k.Origin, Outcome: engine.OutcomeFailed, Version: k.SkillVersion, Dir: k.Folder, Reason: failures[i].Error(),
			}
			// The root also holds what other hosts took from catalogues that this one does not use.
			if origin == "" && (errors.Is(failures[i], install.ErrEdited) || errors.Is(failures[i], catalog.ErrNotConfigured)) {
				changes[i].Outcome = engine.OutcomeSkipped
				return nil
			}
			return failures[i]
		})
	}
	err = updates.Wait()
	if err != nil && len(all) == 1 {
		return nil, err
	} else if err != nil {
		err = engine.Errorf(engine.CodeOf(err), "not every skill was updated; those that failed keep their old version")
	}
	return changes, err
}

func (l *Library) update(ctx context.Context, k kept, force bool) (engine.Change, error) {
	if k.Source == install.SourceSeed {
		return engine.Change{}, engine.Errorf(engine.CodeInvalidArgument, "%q has no catalogue; `skillsearch seed` refreshes it", k.Origin)
	}
	ctx, cancel := context.WithTimeout(ctx, downloadBudget)
	defer cancel()
	hit, err := l.catalogs.Latest(ctx, k.Installed)
	if err != nil {
		return engine.Change{}, coded(err)
	}
	return changeOf(k.store.Update(ctx, hit.Offer, l.catalogs.Fetch(hit), force))
}

// Uninstall removes an install, after which retrieval does not bring it back.
func (l *Library) Uninstall(ctx context.Context, origin string) (engine.Change, error) {
	if origin == "" {
		return engine.Change{}, engine.Errorf(engine.CodeInvalidArgument, "the origin is empty; `skillsearch installed` lists the origins")
	}
	all, err := l.kept(origin)
	if err != nil {
		return engine.Change{}, err
	}
	// A host with sharing off may hold a private copy beside the shared one.
	var result install.Result
	for _, k := range slices.CompactFunc(all, func(a, b kept) bool { return a.store == b.store }) {
		earlier := result.Trashed
		result, err = k.store.Uninstall(ctx, k.Origin)
		if result.Trashed = append(earlier, result.Trashed...); err != nil {
			break
		}
	}
	if err == nil && l.shared != nil && all[len(all)-1].store != l.shared {
		l.keepAway(ctx, result.Install.Marker)
	}
	return changeOf(result, err)
}

// keepAway notes the removal of a private copy in the root too, since the cache and its log may be deleted at any time.
func (l *Library) keepAway(ctx context.Context, marker install.Marker) {
	trashed, err := l.shared.KeepAway(ctx, marker)
	l.warn(render.Trashed(trashed))
	if err != nil {
		l.warn([]string{fmt.Sprintf("the removal is on record only until the cache is deleted: %v", err)})
	}
}

func changeOf(result install.Result, err error) (engine.Change, error) {
	if err != nil {
		return engine.Change{}, coded(result.Explain(err))
	}
	outcome := map[install.Outcome]engine.Outcome{
		install.Added: engine.OutcomeInstalled, install.Updated: engine.OutcomeUpdated,
		install.Unchanged: engine.OutcomeUnchanged, install.Removed: engine.OutcomeRemoved,
	}[result.Outcome]
	present, trash := result.Install, strings.Join(result.Trashed, ", ")
	return engine.Change{Origin: present.Origin, Outcome: outcome, Version: present.SkillVersion, Dir: present.Folder, Trash: trash}, nil
}
