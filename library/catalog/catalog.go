// Package catalog asks the hub, ClawHub and skillhub.cn for skills.
//
// Replies are untrusted. They are bounded in size, no URL in them is followed, and
// ids reach a URL only escaped. No error holds an API key or a prompt.
package catalog

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/skillconform/skillconform/library/install"
)

const (
	// TurnBudget is all that catalogues get of a turn, downloads included. The
	// caller puts it on the context that it gives to Search and to the store.
	TurnBudget = 6 * time.Second
	// SearchBudget is Search's share, so that a silent catalogue leaves time to
	// download from the others.
	SearchBudget = 3 * time.Second
	// MaxQueryChars is how much of a prompt a catalogue is sent.
	MaxQueryChars = 500
	// MaxReplyBytes is the size of the largest JSON reply.
	MaxReplyBytes = 8 << 20

	// pageSize is how many results are asked for, before any filter.
	pageSize = 20
)

// The failures that callers tell apart.
var (
	ErrNotFound      = errors.New("the catalogue does not offer it")
	ErrFlagged       = errors.New("the catalogue flags it as unsafe")
	ErrAmbiguous     = errors.New("several skills have that name")
	ErrNotConfigured = errors.New("no such catalogue is set up")
)

// Hit is a skill that a catalogue offers.
type Hit struct {
	// Offer has the origin, the catalogue's id, the version and the marker's digest.
	install.Offer
	Name        string `json:"name"`
	Description string `json:"description"`
	// Keywords are the tags, and the description in another language.
	Keywords []string `json:"keywords,omitempty"`
	// Body is a hub's skill_md, with or without frontmatter. Marketplaces give none.
	Body string `json:"-"`

	listed            hubItem // what a hub said of it so far
	owner, listedSlug string  // how a marketplace's routes name the skill
	flagged           bool    // never installed
	poor              bool    // installed only when asked for by id
}

// Text returns the words by which to judge whether the hit fits a prompt.
func (h Hit) Text() string {
	return strings.Join(append([]string{h.Name, h.Description}, h.Keywords...), "\n")
}

// Catalog is one service. Its results are unfiltered: use it through a Set.
type Catalog interface {
	// Source returns the first part of its skills' origins.
	Source() string
	// Search returns a page of hits, best first. With flaggedToo it does not ask the
	// service to leave out unsafe ones, so that a refusal can name the cause.
	Search(ctx context.Context, query string, flaggedToo bool) ([]Hit, error)
	// Detail adds to a hit what only the skill's own page has.
	Detail(ctx context.Context, hit Hit) (Hit, error)
	// Lookup returns the detailed hit of a catalogue id, or ErrNotFound.
	Lookup(ctx context.Context, id string) (Hit, error)
	// Download returns the bundle of a hit.
	Download(ctx context.Context, hit Hit) ([]byte, error)
}
