package catalogstub

import (
	"archive/zip"
	"bytes"
	"cmp"
	"net/http"
	"net/url"

	"github.com/google/uuid"
)

type hubEnvelope[T any] struct {
	Error     string `json:"error"`
	RequestID string `json:"requestId"`
	Status    int    `json:"status"`
	Result    *T     `json:"result"`
}

type hubItem struct {
	ID           string   `json:"id"`
	SkillID      string   `json:"skill_id,omitempty"`
	Slug         string   `json:"slug,omitempty"`
	Version      string   `json:"version,omitempty"`
	Name         string   `json:"name"`
	Description  string   `json:"description"`
	Source       string   `json:"source"`
	Category     string   `json:"category"`
	QualityScore float64  `json:"quality_score"`
	Tags         []string `json:"tags"`
	License      string   `json:"license"`
	DownloadURL  string   `json:"download_url"`
}

type hubPage struct {
	Items []hubItem `json:"items"`
	Total int       `json:"total"`
}

type hubSkill struct {
	hubItem
	SkillMD     string   `json:"skill_md"`
	Files       []string `json:"files"`
	SafetyFlags []string `json:"safety_flags"`
	ScoreSafety float64  `json:"score_safety"`
}

var hubErrorCodes = map[int]int{
	http.StatusNotFound:        60001,
	http.StatusBadRequest:      60002,
	http.StatusTooManyRequests: 60005,
}

func hubResult[T any](result T) reply {
	return jsonReply(http.StatusOK, hubEnvelope[T]{Error: "ok", RequestID: uuid.NewString(), Result: &result})
}

func hubRefusal(status int) reply {
	return jsonReply(status, hubEnvelope[struct{}]{
		Error: http.StatusText(status), RequestID: uuid.NewString(), Status: cmp.Or(hubErrorCodes[status], 20001),
	})
}

func newHubItem(r *http.Request, s Skill) hubItem {
	endpoint := Endpoint("http://"+r.Host, r.PathValue("catalog"), Hub)
	return hubItem{
		ID: s.ID, SkillID: s.SkillID, Slug: s.Slug, Version: s.Version, Name: s.Name, Description: s.Description,
		Source: "github", Category: "general", QualityScore: 0.9, Tags: []string{}, License: "MIT",
		DownloadURL: endpoint + "/openapi/v1/skills/" + url.PathEscape(s.ID) + "/download?source=cli",
	}
}

func hubSearch(r *http.Request, skills offer) reply {
	page := hubPage{Items: []hubItem{}}
	for _, skill := range skills.search(r.FormValue("q"), r.FormValue("limit")) {
		page.Items = append(page.Items, newHubItem(r, skill))
	}
	page.Total = len(page.Items)
	return hubResult(page)
}

func hubDetail(r *http.Request, skills offer) reply {
	found := skills.where(func(s Skill) bool { return s.ID == r.PathValue("id") })
	if len(found) == 0 {
		return hubRefusal(http.StatusNotFound)
	}
	detail := hubSkill{hubItem: newHubItem(r, found[0]), SkillMD: found[0].SkillMD, Files: []string{}, SafetyFlags: []string{}, ScoreSafety: 0.95}
	if archive, err := zip.NewReader(bytes.NewReader(found[0].Bundle), int64(len(found[0].Bundle))); err == nil {
		for _, file := range archive.File {
			detail.Files = append(detail.Files, file.Name)
		}
	}
	return hubResult(detail)
}

func hubDownload(r *http.Request, skills offer) reply {
	if source := r.FormValue("source"); source != "" && source != "cli" {
		return hubRefusal(http.StatusUnprocessableEntity)
	}
	found := skills.where(func(s Skill) bool { return s.ID == r.PathValue("id") })
	if len(found) == 0 {
		return hubRefusal(http.StatusNotFound)
	}
	return reply{http.StatusOK, zipType, found[0].Bundle}
}
