package library

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/skillconform/skillconform/library/catalog"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/parallel"
	"github.com/skillconform/skillconform/library/search"
	"github.com/skillconform/skillconform/library/skill"
)

// retrieve returns the skills to serve, having installed or updated those and no others.
func (l *Library) retrieve(ctx context.Context, v *view, query search.Query) []candidate {
	if len(l.catalogs) > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, catalog.TurnBudget)
		defer cancel()
	}
	local, remote := l.gather(ctx, v, query)
	chosen := search.Fuse(query.Limit, local, remote, candidate.forFusion)
	if !slices.ContainsFunc(chosen, func(c candidate) bool { return c.hit != nil }) {
		return chosen
	}

	failures := l.keep(ctx, v, chosen)
	var picks []candidate
	for i, c := range chosen {
		if c.hit != nil {
			entry, onDisk := v.ByOrigin(c.Origin)
			if onDisk && servable(entry) {
				c.Entry = entry
			} else if onDisk || c.Path != "" || c.body == "" || !isDiskFailure(failures[i]) {
				continue
			}
		}
		picks = append(picks, c)
	}
	// A slot that a download did not fill goes back to the skills on disk.
	for _, c := range local {
		taken := slices.ContainsFunc(chosen, func(other candidate) bool { return other.Path == c.Path })
		if !taken && len(picks) < query.Limit {
			picks = append(picks, c)
		}
	}
	return picks
}

// keep downloads what the chosen need, all at once, and scans again. A failure leaves the old version in place.
func (l *Library) keep(ctx context.Context, v *view, chosen []candidate) []error {
	if l.downloads == nil {
		return slices.Repeat([]error{errNoRoot}, len(chosen))
	}
	// The private cache is read only for what a catalogue has just offered.
	if l.downloads != l.shared {
		v.roots = append(v.roots, sharedRoot(l.downloads.SkillsDir()))
		v.Snapshot = l.scanner.Scan(v.roots)
	}
	results, failures := make([]install.Result, len(chosen)), make([]error, len(chosen))
	var downloads parallel.Group
	for i, c := range chosen {
		if c.hit != nil {
			downloads.Go(func() { results[i], failures[i] = l.download(ctx, v, c) })
		}
	}
	downloads.Wait()
	for i := range chosen {
		v.report(results[i].Trashed, failures[i])
	}
	v.Snapshot = l.scanner.Scan(v.roots)
	return failures
}

// download adds a skill only if it will be served. A hub's text can tell that beforehand, but a marketplace has none.
func (l *Library) download(ctx context.Context, v *view, c candidate) (install.Result, error) {
	refused := refusalsIn(l.settings.CacheDir)
	if c.Path == "" {
		if err := v.unservable(refused.inform(c).Entry); err != nil {
			return install.Result{}, fmt.Errorf("%q: %w", c.Origin, err)
		}
	}
	return l.downloads.KeepIf(ctx, c.hit.Offer, l.catalogs.Fetch(*c.hit), func(file *skill.Skill) error {
		err := v.unservable(c.as(file).Entry)
		if err != nil {
			refused.add(c.hit.Offer, file)
		}
		return err
	})
}

// isDiskFailure tells a skill that cannot be kept here, and may be served from the catalogue, from one that was refused.
func isDiskFailure(err error) bool {
	_, onPath := errors.AsType[*fs.PathError](err)
	_, onRename := errors.AsType[*os.LinkError](err)
	return (onPath || onRename || errors.Is(err, errNoRoot)) && !errors.Is(err, install.ErrBundle)
}
