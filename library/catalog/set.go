package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/parallel"
	"github.com/skillconform/skillconform/library/internal/plaintext"
)

// Config names the catalogues. One with a blank endpoint is off.
type Config struct {
	HubEndpoint        string
	HubAPIKey          string
	ClawHubEndpoint    string
	SkillHubCNEndpoint string
}

// Set is the catalogues that are on. The zero value has none.
type Set []Catalog

// New makes no request. It returns the catalogues that are set up rightly even
// when it also returns an error about the others.
func New(config Config) (Set, error) {
	var set Set
	var failures []error
	add := func(source, endpoint, key string, wrap func(*client) Catalog) {
		if endpoint = strings.TrimSpace(endpoint); endpoint == "" {
			return
		}
		if made, err := newClient(source, endpoint, strings.TrimSpace(key)); err != nil {
			failures = append(failures, err)
		} else {
			set = append(set, wrap(made))
		}
	}
	add(install.SourceHub, config.HubEndpoint, config.HubAPIKey, func(c *client) Catalog { return hub{c} })
	add(install.SourceClawHub, config.ClawHubEndpoint, "", func(c *client) Catalog { return clawHub{c} })
	add(install.SourceSkillHubCN, config.SkillHubCNEndpoint, "", func(c *client) Catalog { return skillHubCN{c} })
	return set, errors.Join(failures...)
}

// Query is one search of all catalogues.
type Query struct {
	// Prompt is cut to MaxQueryChars before it is sent.
	Prompt string
	// Limit is the most hits to return from each catalogue.
	Limit int
	// Relevant, if set, drops hits before their detail is asked for. It is called
	// from several goroutines at once.
	Relevant func(Hit) bool
}

// Search asks all catalogues at once, and returns within SearchBudget. The hits are
// detailed and safe to install, by catalogue and then best first. There is an error
// for each catalogue that failed, in whole or in part.
func (s Set) Search(ctx context.Context, query Query) ([]Hit, []error) {
	query.Prompt = strings.TrimSpace(plaintext.Clip(query.Prompt, MaxQueryChars))
	if query.Prompt == "" || query.Limit <= 0 {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, SearchBudget)
	defer cancel()
	hits, failures := make([][]Hit, len(s)), make([]error, len(s))
	var searches parallel.Group
	for at, catalog := range s {
		searches.Go(func() { hits[at], failures[at] = search(ctx, catalog, query) })
	}
	searches.Wait()
	return slices.Concat(hits...), slices.DeleteFunc(failures, func(err error) bool { return err == nil })
}

func search(ctx context.Context, catalog Catalog, query Query) (hits []Hit, failure error) {
	candidates, err := catalog.Search(ctx, query.Prompt, false)
	if err != nil {
		return nil, err
	}
	candidates = slices.DeleteFunc(candidates, func(hit Hit) bool {
		return hit.flagged || hit.poor || query.Relevant != nil && !query.Relevant(hit)
	})
	// A hit that its detail rules out gives its place to the next.
	for len(candidates) > 0 && len(hits) < query.Limit && failure == nil {
		batch := candidates[:min(len(candidates), query.Limit-len(hits))]
		candidates = candidates[len(batch):]
		failures := make([]error, len(batch))
		var details parallel.Group
		for at := range batch {
			details.Go(func() { batch[at], failures[at] = catalog.Detail(ctx, batch[at]) })
		}
		details.Wait()
		for at, hit := range batch {
			switch {
			case errors.Is(failures[at], ErrNotFound): // Withdrawn since the search.
			case failures[at] != nil:
				failure = failures[at]
			case !hit.flagged && !hit.poor && !slices.ContainsFunc(hits, func(other Hit) bool { return other.ID == hit.ID }):
				hits = append(hits, hit)
			}
		}
	}
	return hits, failure
}

// Fetch returns the download of a hit, for the store to call if it needs the bundle.
func (s Set) Fetch(hit Hit) install.Fetch {
	return func(ctx context.Context) ([]byte, error) {
		catalog, err := s.of(hit.Source)
		if err != nil {
			return nil, err
		}
		return catalog.Download(ctx, hit)
	}
}

func (s Set) of(source string) (Catalog, error) {
	if at := slices.IndexFunc(s, func(catalog Catalog) bool { return catalog.Source() == source }); at >= 0 {
		return s[at], nil
	}
	if slices.Contains([]string{install.SourceHub, install.SourceClawHub, install.SourceSkillHubCN}, source) {
		return nil, fmt.Errorf("%s: %w; set SKILLSEARCH_%s_ENDPOINT", source, ErrNotConfigured, strings.ToUpper(source))
	}
	return nil, fmt.Errorf("%q: %w; the catalogues are hub, clawhub and skillhub_cn", source, ErrNotConfigured)
}
