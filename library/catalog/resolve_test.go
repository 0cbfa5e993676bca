package catalog

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/internal/disk/disktest"
)

func resolvable(t *testing.T) Set {
	return everyCatalogAt(t, serve(t, routes(map[string]string{
		hubRoute:                           hubItems(),
		hubRoute + "?limit=20&q=pdf":       hubItems(`{"id": "u0", "skill_id": "other/pdf"}`, `{"id": "u1", "skill_id": "acme/tools/pdf"}`),
		hubRoute + "?limit=20&q=true-name": hubItems(`{"id": "u2"}`),
		hubRoute + "/u1":                   envelope(`{"id": "u1", "skill_id": "acme/tools/pdf", "quality_score": 0.1}`),
		hubRoute + "/u2":                   envelope(`{"id": "u2", "slug": "unlike"}`),
		hubRoute + "/unsafe":               envelope(`{"id": "unsafe", "score_safety": 0.1}`),
		"/api/v1/search": `{"results": [{"slug": "pdf", "ownerHandle": "a_b", "version": "1"}, {"slug": "pdf", "ownerHandle": "bob", "version": "1"},
			{"slug": "bad", "ownerHandle": "bob", "native": {"skill": {"isSuspicious": true}}}]}`,
		"/api/v1/skills/bad":      `{"latestVersion": {"version": "1"}}`,
		"/api/v1/skills/unlisted": `{"latestVersion": {"version": "1"}}`,
		"/api/skills":             `{"code": 0, "data": {"skills": [{"slug": "表", "ownerName": "li"}]}}`,
	})).url)
}

func TestResolveTakesEverySpellingOfAnID(t *testing.T) {
	set := resolvable(t)
	for reference, want := range map[string]string{
		"hub/u1": "u1", "hub/acme/tools/pdf": "u1", "hub/acme_tools_pdf": "u1",
		"clawhub/a_b/pdf": "a_b/pdf", "clawhub/a_b_pdf": "a_b/pdf", "clawhub/@bob/pdf": "bob/pdf", "clawhub/bob/unlisted": "bob/unlisted",
		"skillhub_cn/表": "li/表", "skillhub_cn/li_表": "li/表",
	} {
		if hit, err := set.Resolve(t.Context(), reference); err != nil || hit.ID != want {
			t.Errorf("%s: got %q, %v", reference, hit.ID, err)
		}
	}
	for reference, want := range map[string]error{
		"hub/missing": ErrNotFound, "hub/unsafe": ErrFlagged, "clawhub/bob/bad": ErrFlagged, "clawhub/pdf": ErrAmbiguous, "nowhere/x": ErrNotConfigured,
	} {
		if _, err := set.Resolve(t.Context(), reference); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", reference, err, want)
		}
	}
	if _, err := (Set{}).Resolve(t.Context(), "skillhub_cn/x"); err == nil || !strings.Contains(err.Error(), "SKILLSEARCH_SKILLHUB_CN_ENDPOINT") {
		t.Errorf("got %v", err)
	}
}

func TestLatestFindsAnInstallWithOrWithoutACatalogueID(t *testing.T) {
	set := resolvable(t)
	for marker, want := range map[string]string{
		`"source": "hub", "slug": "acme_tools_pdf"`:                       "u1",
		`"source": "hub", "slug": "unlike"`:                               "u2",
		`"source": "hub", "slug": "unlike", "catalog_id": "u2"`:           "u2",
		`"source": "hub", "slug": "acme_tools_pdf", "catalog_id": "gone"`: "",
		`"source": "clawhub", "slug": "a_b_pdf"`:                          "a_b/pdf",
		`"source": "skillhub_cn", "slug": "li_表"`:                         "li/表",
	} {
		folder := t.TempDir()
		disktest.Write(t, filepath.Join(folder, "SKILL.md"), "---\nname: true-name\n---\nBody")
		disktest.Write(t, filepath.Join(folder, install.MarkerName), "{"+marker+"}")
		present, err := install.Read(folder)
		disktest.Must(t, err)
		if hit, err := set.Latest(t.Context(), present); hit.ID != want || errors.Is(err, ErrNotFound) != (want == "") {
			t.Errorf("%s: got %q, %v", marker, hit.ID, err)
		}
	}
}
