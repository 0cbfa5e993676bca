package catalog

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/plaintext"
)

// resolveBudget bounds the few requests that find one skill for a waiting user.
const resolveBudget = 30 * time.Second

// Resolve finds the skill that a user names as SOURCE/ID. The id is the catalogue's
// (a hub's id or skill_id, a marketplace's OWNER/SLUG or SLUG), or an origin's slug.
func (s Set) Resolve(ctx context.Context, reference string) (Hit, error) {
	source, id, err := install.SplitOrigin(reference)
	if err != nil {
		return Hit{}, err
	}
	return s.find(ctx, source, id, searchTerms(id), func(hit Hit) bool { return hit.answersTo(id) })
}

// Latest finds what the catalogue now offers for an install. Another host's marker
// has no catalogue id, so that skill is searched for by its slug, name and description.
func (s Set) Latest(ctx context.Context, present install.Installed) (Hit, error) {
	terms := searchTerms(present.Slug)
	if loaded, err := present.Skill(); err == nil {
		terms = append(terms, loaded.Name)
		if len(present.Edits()) == 0 { // The user's own prose is not for the catalogue.
			terms = append(terms, loaded.Description)
		}
	}
	return s.find(ctx, present.Source, present.CatalogID, terms, func(hit Hit) bool {
		return hit.Origin() == present.Origin && (present.CatalogID == "" || hit.ID == present.CatalogID)
	})
}

// find tries both the id, which may be empty, and the search terms.
func (s Set) find(ctx context.Context, source, id string, terms []string, wanted func(Hit) bool) (Hit, error) {
	catalog, err := s.of(source)
	if err != nil {
		return Hit{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, resolveBudget)
	defer cancel()
	first := func() (Hit, error) {
		hit, err := catalog.Lookup(ctx, id)
		if isMiss(err) || err == nil && !wanted(hit) {
			return Hit{}, ErrNotFound
		}
		return hit, err
	}
	second := func() (Hit, error) { return searchFor(ctx, catalog, terms, wanted) }
	if source != install.SourceHub { // A marketplace's safety flags are in its search results.
		first, second = second, first
	}
	hit, err := first()
	if errors.Is(err, ErrNotFound) {
		hit, err = second()
	}
	if err == nil && hit.flagged {
		err = ErrFlagged
	}
	if err != nil {
		return Hit{}, fmt.Errorf("%q: %w", install.Origin(source, terms[0]), err)
	}
	return hit, nil
}

// isMiss includes a bad request, which is how a hub answers an id that is no UUID.
func isMiss(err error) bool {
	refusal, ok := errors.AsType[*Error](err)
	return errors.Is(err, ErrNotFound) || ok && (refusal.Status == http.StatusBadRequest || refusal.Status == http.StatusUnprocessableEntity)
}

func (h Hit) answersTo(id string) bool {
	if h.Source == install.SourceHub {
		return id == h.ID || id == string(h.listed.SkillID) || hubSlug(id) == h.Slug
	}
	return strings.TrimPrefix(id, "@") == h.ID || id == h.Slug || id == h.listedSlug
}

// searchTerms guesses at what finds a slug: itself, its last part, the part after
// its owner, and its words.
func searchTerms(slug string) []string {
	isJoint := func(char rune) bool { return char == '_' || char == '/' }
	words := strings.FieldsFunc(slug, func(char rune) bool { return isJoint(char) || char == '-' })
	return []string{slug, slug[strings.LastIndexFunc(slug, isJoint)+1:], slug[strings.IndexFunc(slug, isJoint)+1:], strings.Join(words, " ")}
}

// searchFor returns the one wanted hit of the first term that finds any.
func searchFor(ctx context.Context, catalog Catalog, terms []string, wanted func(Hit) bool) (Hit, error) {
	var others []Hit
	// Last comes no term at all, for which a small catalogue lists all that it has.
	terms = append(slices.DeleteFunc(slices.Clone(terms), func(term string) bool { return strings.TrimSpace(term) == "" }), "")
	for at, term := range terms {
		if slices.Contains(terms[:at], term) {
			continue
		}
		hits, err := catalog.Search(ctx, plaintext.Clip(term, MaxQueryChars), true)
		if err != nil && term != "" {
			return Hit{}, err
		}
		var ids []string
		var found Hit
		for _, hit := range hits {
			if wanted(hit) && !slices.Contains(ids, hit.ID) {
				found, ids = hit, append(ids, hit.ID)
			}
		}
		if len(ids) > 1 {
			return Hit{}, fmt.Errorf("%w; install one of %q", ErrAmbiguous, ids)
		}
		if len(ids) == 1 {
			return catalog.Detail(ctx, found)
		}
		for _, hit := range hits[:min(len(hits), 3)] {
			if hit.Source == install.SourceHub && !slices.ContainsFunc(others, func(other Hit) bool { return other.ID == hit.ID }) {
				others = append(others, hit)
			}
		}
	}
	// A hub may give a slug only on the skill's own page.
	for _, hit := range others {
		if detailed, err := catalog.Detail(ctx, hit); err == nil && wanted(detailed) {
			return detailed, nil
		}
	}
	return Hit{}, ErrNotFound
}
