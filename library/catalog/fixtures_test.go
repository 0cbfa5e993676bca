package catalog

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

const apiKey = "sk-test-0451"

// service is a catalogue on loopback that remembers what it was asked.
type service struct {
	url      string
	mu       sync.Mutex
	requests []*http.Request
}

func serve(t *testing.T, handler http.HandlerFunc) *service {
	s := &service{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r.Clone(context.Background()))
		s.mu.Unlock()
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// routes answers by path and query, else by path alone, else with 404.
func routes(replies map[string]string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for _, key := range []string{r.RequestURI, r.URL.EscapedPath()} {
			if reply, ok := replies[key]; ok {
				fmt.Fprint(w, reply)
				return
			}
		}
		http.NotFound(w, r)
	}
}

func (s *service) asked() []*http.Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func envelope(result string) string { return `{"error": "ok", "status": 0, "result": ` + result + `}` }

func hubItems(items ...string) string {
	return envelope(`{"items": [` + strings.Join(items, ",") + `]}`)
}

func setOf(t *testing.T, config Config) Set {
	set, err := New(config)
	disktest.Must(t, err)
	return set
}

func everyCatalogAt(t *testing.T, url string) Set {
	return setOf(t, Config{HubEndpoint: url, HubAPIKey: apiKey, ClawHubEndpoint: url, SkillHubCNEndpoint: url})
}

func wantOffers(t *testing.T, hits []Hit, failures []error, want ...install.Offer) {
	t.Helper()
	var got []install.Offer
	for _, hit := range hits {
		got = append(got, hit.Offer)
	}
	if !slices.Equal(got, want) || len(failures) > 0 {
		t.Fatalf("got %+v and %v, want %+v", got, failures, want)
	}
}

func wantBundle(t *testing.T, set Set, hit Hit, want string) {
	t.Helper()
	if got, err := set.Fetch(hit)(t.Context()); err != nil || string(got) != want {
		t.Errorf("%s: got %q, %v", hit.ID, got, err)
	}
}
