package catalog

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/install"
)

func TestEveryFailureIsNamedWithoutKeyOrPrompt(t *testing.T) {
	const prompt = "confidential"
	answer := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Retry-After", "7")
			w.WriteHeader(status)
			fmt.Fprint(w, strings.ReplaceAll(body, "ECHO", r.RequestURI+r.Header.Get("Authorization")))
		}
	}
	for _, failure := range []struct {
		cause   string
		handler http.HandlerFunc
	}{
		{"HTTP 500", answer(500, "\x1b[2J ECHO")},
		{"again in 7 s", answer(429, "")},
		{"not the expected JSON", answer(200, "<html>ECHO")},
		{"not the expected JSON", answer(200, "{}")},
		{"limit of 8 MiB", answer(200, strings.Repeat(" ", MaxReplyBytes)+"{}")},
		{"request failed", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }},
		{"unexpected EOF", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "99") }},
		{"redirects", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.RequestURI, http.StatusFound) }},
		{"Location", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/%zz/"+prompt+apiKey)
			w.WriteHeader(http.StatusFound)
		}},
	} {
		hits, errs := everyCatalogAt(t, serve(t, failure.handler).url).Search(t.Context(), Query{Prompt: prompt, Limit: 2})
		text := fmt.Sprint(errs)
		if len(hits) > 0 || strings.Count(text, failure.cause) != 3 || strings.Contains(text, apiKey) || strings.Contains(text, prompt) || strings.Contains(text, "\x1b") {
			t.Errorf("want %q three times, got %q", failure.cause, text)
		}
	}
}

func TestASilentCatalogueCostsTheOthersNothing(t *testing.T) {
	t.Parallel()
	hanging := serve(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	trickling := serve(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "{")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	})
	healthy := serve(t, routes(map[string]string{"/api/v1/search": `{"results": [{"slug": "a", "version": "1"}]}`}))
	set := setOf(t, Config{HubEndpoint: hanging.url, HubAPIKey: apiKey, ClawHubEndpoint: healthy.url, SkillHubCNEndpoint: trickling.url})
	hits, errs := set.Search(t.Context(), Query{Prompt: "pdf", Limit: 1})
	if len(hits) != 1 || len(errs) != 2 || !errors.Is(errs[0], context.DeadlineExceeded) || !errors.Is(errs[1], context.DeadlineExceeded) {
		t.Errorf("got %+v, %v", hits, errs)
	}
	if header := healthy.asked()[0].Header.Get("Authorization"); header != "" {
		t.Errorf("ClawHub was sent the hub's key: %q", header)
	}
}

func TestNoKeyFollowsARedirect(t *testing.T) {
	storage := serve(t, routes(map[string]string{"/blob": "PK"}))
	hubService := serve(t, func(w http.ResponseWriter, r *http.Request) {
		target := "/moved"
		if r.URL.Path == target {
			target = storage.url + "/blob"
		}
		http.Redirect(w, r, target, http.StatusFound)
	})
	wantBundle(t, everyCatalogAt(t, hubService.url), hubItem{ID: "u1"}.hit(), "PK")
	for at, request := range append(hubService.asked(), storage.asked()...) {
		if hasKey := request.Header.Get("Authorization") != ""; hasKey != (at == 0) || request.Referer() != "" {
			t.Errorf("request %d has %v", at, request.Header)
		}
	}
}

func TestARedirectCannotDropTLS(t *testing.T) {
	plain := serve(t, routes(nil))
	secure := httptest.NewTLSServer(http.RedirectHandler(plain.url, http.StatusFound))
	defer secure.Close()
	set := setOf(t, Config{HubEndpoint: secure.URL})
	set[0].(hub).http.Transport = secure.Client().Transport
	if _, err := set.Fetch(hubItem{ID: "u1"}.hit())(t.Context()); err == nil || !strings.Contains(err.Error(), "plain http") || len(plain.asked()) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestAnIDCannotSteerAURL(t *testing.T) {
	hubService := serve(t, routes(nil))
	set := everyCatalogAt(t, hubService.url)
	for _, id := range []text{"", "..", ".", "../admin", `a\..\b`, "/a", "a/b?c#d%2e\r\n"} {
		if _, err := set.Fetch(hubItem{ID: id}.hit())(t.Context()); !errors.Is(err, ErrNotFound) {
			t.Errorf("%q: got %v", id, err)
		}
	}
	if asked := hubService.asked(); len(asked) != 1 || asked[0].RequestURI != hubRoute+"/a%2Fb%3Fc%23d%252e%0D%0A/download?source=cli" {
		t.Errorf("got %v", asked)
	}
}

func TestALargeDownloadArrivesWhole(t *testing.T) {
	bundle := "PK" + strings.Repeat("0123456789", 150_000)
	set := everyCatalogAt(t, serve(t, routes(map[string]string{hubRoute + "/u1/download": bundle})).url)
	if got, err := set.Fetch(hubItem{ID: "u1"}.hit())(t.Context()); err != nil || string(got) != bundle {
		t.Errorf("got %d of %d bytes, %v", len(got), len(bundle), err)
	}
}

func TestAnOversizedDownloadIsRefusedUnread(t *testing.T) {
	set := everyCatalogAt(t, serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", fmt.Sprint(install.MaxDownloadBytes+1))
	}).url)
	if _, err := set.Fetch(hubItem{ID: "u1"}.hit())(t.Context()); err == nil || !strings.Contains(err.Error(), "limit of 64 MiB") {
		t.Errorf("got %v", err)
	}
}
