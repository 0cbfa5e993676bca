package catalog

import (
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/install"
)

func TestHubSearchFiltersAndDetails(t *testing.T) {
	hubService := serve(t, routes(map[string]string{
		"/prefix" + hubRoute: hubItems(`7`, `{"name": "no id"}`, `{"id": "poor", "quality_score": 0.44}`, `{"id": "off-topic", "name": "cats"}`,
			`{"id": "unsafe"}`, `{"id": "withdrawn"}`, `{"id": "u1", "skill_id": "acme/tools/pdf", "quality_score": 0.45, "tags": ["csv", null]}`,
			`{"id": "u2", "skill_id": "a/b", "version": 2.0}`, `{"id": "one-too-many"}`),
		"/prefix" + hubRoute + "/unsafe":                 envelope(`{"score_safety": 0.69}`),
		"/prefix" + hubRoute + "/u1":                     envelope(`{"skill_md": " text\n", "score_safety": 0.7}`),
		"/prefix" + hubRoute + "/u2":                     envelope(`{"slug": " own/slug "}`),
		"/prefix" + hubRoute + "/u1/download?source=cli": "PK bundle",
	}))
	set := setOf(t, Config{HubEndpoint: " " + hubService.url + "/prefix/ ", HubAPIKey: apiKey})
	hits, failures := set.Search(t.Context(), Query{Prompt: strings.Repeat("表", 600), Limit: 2, Relevant: func(hit Hit) bool { return hit.Name != "cats" }})
	wantOffers(t, hits, failures,
		install.Offer{Source: "hub", Slug: "acme_tools_pdf", ID: "u1", SHA256: install.Digest(" text\n")},
		install.Offer{Source: "hub", Slug: "own_slug", ID: "u2", Version: "2.0"})
	asked := hubService.asked()
	if len(asked) != 5 || asked[0].FormValue("q") != strings.Repeat("表", 500) || asked[0].Header.Get("Authorization") != "Bearer "+apiKey {
		t.Errorf("%d requests, the first %v", len(asked), asked[0])
	}
	if !strings.Contains(hits[0].Text(), "csv") {
		t.Errorf("no tag in %q", hits[0].Text())
	}
	wantBundle(t, set, hits[0], "PK bundle")
}

func TestClawHubSearchFiltersAndFindsVersions(t *testing.T) {
	set := setOf(t, Config{ClawHubEndpoint: serve(t, routes(map[string]string{
		"/api/v1/search?limit=20&nonSuspiciousOnly=true&q=pdf": `{"results": [
			{"slug": "a", "native": {"skill": {"isSuspicious": true}}}, {"slug": "b", "trust": {"visibility": "blocked"}},
			{"slug": "c", "trust": {"installability": "pending"}}, {"slug": "d", "native": {"skill": {"isSuspicious": "yes"}}},
			{"slug": "pdf", "ownerHandle": "alice", "version": null}, {"slug": "pdf", "ownerHandle": "bob"}, {"slug": "bare", "version": "3"}]}`,
		"/api/v1/skills/pdf": `{"owner": {"handle": "alice"}, "latestVersion": {"version": "1.2"}}`,
		"/api/v1/download?ownerHandle=alice&slug=pdf&version=1.2": "PK alice",
		"/api/v1/download?ownerHandle=bob&slug=pdf":               `{"sourceRef": "public-github"}`,
	})).url})
	hits, failures := set.Search(t.Context(), Query{Prompt: "pdf", Limit: 9})
	wantOffers(t, hits, failures,
		install.Offer{Source: "clawhub", Slug: "alice_pdf", ID: "alice/pdf", Version: "1.2"},
		install.Offer{Source: "clawhub", Slug: "bob_pdf", ID: "bob/pdf"},
		install.Offer{Source: "clawhub", Slug: "bare", ID: "bare", Version: "3"})
	wantBundle(t, set, hits[0], "PK alice")
	if _, err := set.Fetch(hits[1])(t.Context()); err == nil || !strings.Contains(err.Error(), "GitHub") {
		t.Errorf("got %v", err)
	}
}

func TestSkillHubCNSearchFilters(t *testing.T) {
	set := setOf(t, Config{SkillHubCNEndpoint: serve(t, routes(map[string]string{
		"/api/skills?keyword=pdf&order=desc&page=1&pageSize=20&sortBy=score": `{"code": 0, "data": {"skills": [
			{"slug": "a", "securityReports": {"x": {"status": "benign"}, "y": {"status": "malicious"}}},
			{"slug": "b", "securityReports": {"x": {"status": "Suspicious"}}},
			{"slug": "表&x=1", "namespace": {"handle": "li"}, "version": "1", "description": "tables", "description_zh": "提取", "securityReports": {"x": null}}]}}`,
		"/api/v1/download?slug=%E8%A1%A8%26x%3D1&source=dsh&version=1": "PK li",
	})).url})
	hits, failures := set.Search(t.Context(), Query{Prompt: "pdf", Limit: 9})
	wantOffers(t, hits, failures, install.Offer{Source: "skillhub_cn", Slug: "li_表&x=1", ID: "li/表&x=1", Version: "1"})
	if text := hits[0].Text(); !strings.Contains(text, "tables") || !strings.Contains(text, "提取") {
		t.Errorf("got %q", text)
	}
	wantBundle(t, set, hits[0], "PK li")
}

func TestOnlyAGoodEndpointTurnsACatalogueOn(t *testing.T) {
	set, err := New(Config{HubEndpoint: "user:" + apiKey + "@127.0.0.1", ClawHubEndpoint: " ", SkillHubCNEndpoint: serve(t, routes(nil)).url})
	if len(set) != 1 || err == nil || !strings.Contains(err.Error(), "catalogue hub") || strings.Contains(err.Error(), apiKey) {
		t.Errorf("got %d catalogues, %v", len(set), err)
	}
}
