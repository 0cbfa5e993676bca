package library

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"

	"github.com/skillconform/skillconform/library/catalog"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/depend"
	"github.com/skillconform/skillconform/library/manage"
	"github.com/skillconform/skillconform/library/scan"
	"github.com/skillconform/skillconform/library/search"
	"github.com/skillconform/skillconform/library/skill"
)

// candidate is a skill that matches. One that only a catalogue has, has no Path.
type candidate struct {
	scan.Entry
	score float64
	// hit is the catalogue's offer, where it is of a skill or a version that is not on disk.
	hit *catalog.Hit
	// body is a hub's text of the skill.
	body string
}

func (c candidate) forFusion() search.Candidate {
	return search.Candidate{Origin: c.Origin, Name: c.Name, Track: c.Track, Score: c.score}
}

func (c candidate) offeredID() string { return c.hit.Source + "/" + c.hit.ID }

// offered serves a skill straight from the catalogue.
func (c candidate) offered() engine.Skill {
	return engine.Skill{
		Name: c.Name, ID: c.offeredID(), Level: engine.LevelCatalog, Description: c.Description, Body: c.body, Origin: c.Origin,
	}
}

// Search ranks the skills on disk and in the catalogues, and installs nothing. It also returns warnings.
func (l *Library) Search(ctx context.Context, text string, limit int) ([]engine.Entry, []string, error) {
	if strings.TrimSpace(text) == "" || limit < 1 {
		return nil, nil, engine.Errorf(engine.CodeInvalidArgument, "a search needs some words, and a limit of 1 or more")
	}
	v := l.look("")
	local, remote := l.gather(ctx, v, search.Query{Text: text, Mode: search.Deliberate, Limit: limit})
	var entries []engine.Entry
	for _, found := range search.Fuse(limit, local, remote, candidate.forFusion) {
		entry := manage.Describe(found.Entry)
		if found.Path == "" {
			entry.ID, entry.Level, entry.State, entry.Format = found.offeredID(), engine.LevelCatalog, engine.StateOffered, ""
		}
		entries = append(entries, entry)
	}
	return entries, v.warnings, nil
}

// gather asks the disk and all catalogues. A hit on disk carries the catalogue's newer version of it, if there is one.
func (l *Library) gather(ctx context.Context, v *view, query search.Query) (local, remote []candidate) {
	for _, hit := range v.Search(query) {
		local = append(local, candidate{Entry: hit.Entry, score: hit.Score})
	}
	if len(l.catalogs) == 0 {
		return local, nil
	}
	hits, failures := l.catalogs.Search(ctx, catalog.Query{Prompt: query.Text, Limit: query.Limit, Relevant: func(hit catalog.Hit) bool {
		return indexOf(local, hit.Origin()) >= 0 || v.Judge(query, []search.Document{document(hit)})[0] > 0
	}})
	for _, err := range failures {
		v.report(nil, err)
	}
	var documents []search.Document
	for _, hit := range hits {
		if found, ok := l.admit(v, hit); ok {
			remote, documents = append(remote, found), append(documents, document(hit))
		}
	}
	for i, score := range v.Judge(query, documents) {
		remote[i].score = score
		if at := indexOf(local, remote[i].Origin); at >= 0 {
			local[at].hit = remote[i].hit
		}
	}
	return local, remote
}

func indexOf(candidates []candidate, origin string) int {
	return slices.IndexFunc(candidates, func(c candidate) bool { return c.Origin == origin })
}

func document(hit catalog.Hit) search.Document {
	return search.Document{Name: hit.Name, Description: hit.Description, WhenToUse: strings.Join(hit.Keywords, "\n"), Body: hit.Body}
}

// admit decides whether a catalogue's hit may be served. What the user removed, disabled or overrode stays so.
func (l *Library) admit(v *view, hit catalog.Hit) (candidate, bool) {
	status, removedElsewhere := install.Absent, false
	for _, store := range l.stores() {
		found, _, err := store.Status(hit.Offer)
		// A root that is no directory holds no record of a removal. Any other failure may hide one.
		if err != nil && !errors.Is(err, syscall.ENOTDIR) {
			v.report(nil, err)
			return candidate{}, false
		}
		if store == l.downloads {
			status = found
		} else if found == install.Uninstalled {
			removedElsewhere = true
		}
	}
	// A private copy is its host's own to remove.
	if removedElsewhere && status == install.Absent {
		return candidate{}, false
	}
	if status != install.Absent && status != install.Current && status != install.Outdated {
		return candidate{}, false
	}
	if entry, onDisk := v.ByOrigin(hit.Origin()); onDisk {
		found := candidate{Entry: entry}
		if status == install.Outdated {
			found.hit = &hit
		}
		return found, servable(entry)
	}

	found := candidate{hit: &hit, Entry: scan.Entry{
		Name: hit.Name, Description: hit.Description, Origin: hit.Origin(), Track: skill.TrackSkill, ModelInvocable: true, UserInvocable: true,
	}}
	if parsed, err := skill.Parse([]byte(hit.Body), hit.Name); err == nil {
		found = found.as(parsed)
	}
	return found, v.unwanted(found.Entry) == nil
}

// as is a hit once its skill file is known.
func (c candidate) as(file *skill.Skill) candidate {
	c.Name, c.Track, c.ModelInvocable, c.Requires, c.body = file.Name, file.Track, file.ModelInvocable, file.Requires, file.Body
	return c
}

// unwanted says why a skill that is not on disk may not be served.
func (v *view) unwanted(offered scan.Entry) error {
	if !offered.ModelInvocable {
		return errors.New("it is hidden from the model")
	}
	// Installed, it would lose to a skill of that name that someone wrote, or else hide it.
	if winner, taken := v.winner(offered.Name); taken && winner.Origin == "" {
		return fmt.Errorf("%s has its name", winner.Path)
	}
	return nil
}

// unservable also knows of a broken chain of dependencies.
func (v *view) unservable(offered scan.Entry) error {
	plan := depend.Plan{Find: v.winner}
	if err := cmp.Or(v.unwanted(offered), plan.Add(offered)); err != nil {
		return fmt.Errorf("not installed, since it would not be served: %w", err)
	}
	return nil
}

func servable(entry scan.Entry) bool { return entry.ModelInvocable && entry.ShadowedBy == nil }
