package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/skillconform/skillconform/library/install"
)

// The thresholds that the hub's other clients apply.
const (
	minQuality = 0.45
	minSafety  = 0.7
)

const (
	hubRoute          = "/openapi/v1/skills"
	hubStatusNotFound = 60001
)

// hub is EverMind SkillHub.
type hub struct{ *client }

type hubItem struct {
	ID          text        `json:"id"`
	SkillID     text        `json:"skill_id"`
	Slug        text        `json:"slug"`
	Name        text        `json:"name"`
	Description text        `json:"description"`
	Version     text        `json:"version"`
	Tags        list[text]  `json:"tags"`
	Quality     json.Number `json:"quality_score"`
	Safety      json.Number `json:"score_safety"`
	SkillMD     string      `json:"skill_md"`
}

func (item hubItem) hit() Hit {
	hit := Hit{
		Offer: install.Offer{
			Source:  install.SourceHub,
			Slug:    hubSlug(string(cmp.Or(item.Slug, item.SkillID, item.ID))),
			ID:      string(cmp.Or(item.ID, item.SkillID, item.Slug)),
			Version: string(item.Version),
		},
		Name:        string(cmp.Or(item.Name, item.Slug, item.SkillID)),
		Description: string(item.Description),
		Body:        item.SkillMD,
		listed:      item,
		flagged:     below(item.Safety, minSafety),
		poor:        below(item.Quality, minQuality),
	}
	if item.SkillMD != "" {
		hit.SHA256 = install.Digest(item.SkillMD)
	}
	for _, tag := range item.Tags {
		hit.Keywords = append(hit.Keywords, string(tag))
	}
	return hit
}

func hubSlug(name string) string { return strings.ReplaceAll(name, "/", "_") }

// below is false of a score that is not given.
func below(score json.Number, threshold float64) bool {
	value, err := score.Float64()
	return err == nil && value < threshold
}

// askHub decodes the result in the hub's envelope over what result already holds.
func askHub[T any](ctx context.Context, h hub, route string, query url.Values, result *T) error {
	var reply struct {
		Error  text            `json:"error"`
		Status *int            `json:"status"`
		Result json.RawMessage `json:"result"`
	}
	switch err := getJSON(ctx, h.client, route, query, &reply); {
	case err != nil:
		return err
	case reply.Status == nil:
		return h.nonsense()
	case *reply.Status == hubStatusNotFound:
		return h.fail(ErrNotFound, ErrNotFound.Error())
	case *reply.Status != 0 || reply.Error != "ok" && reply.Error != "success":
		return h.fail(nil, fmt.Sprintf("it reports a failure, with status %d", *reply.Status))
	case string(reply.Result) == "null" || json.Unmarshal(reply.Result, result) != nil:
		return h.nonsense()
	}
	return nil
}

func (h hub) Search(ctx context.Context, query string, _ bool) ([]Hit, error) {
	var result struct {
		Items list[hubItem] `json:"items"`
		Total *int          `json:"total"`
	}
	if err := askHub(ctx, h, hubRoute, url.Values{"q": {query}, "limit": {strconv.Itoa(pageSize)}}, &result); err != nil {
		return nil, err
	}
	if result.Items == nil && result.Total == nil {
		return nil, h.nonsense()
	}
	return hitsOf(result.Items, hubItem.hit), nil
}

// Detail lays the page over the search item, since either may be alone in giving a slug or a version.
func (h hub) Detail(ctx context.Context, hit Hit) (Hit, error) {
	segment, err := h.segment(hit.ID)
	if err != nil {
		return Hit{}, err
	}
	page := hit.listed
	if err := askHub(ctx, h, hubRoute+segment, nil, &page); err != nil {
		return Hit{}, err
	}
	detailed := page.hit()
	if !detailed.identified() {
		return Hit{}, h.nonsense()
	}
	detailed.flagged = detailed.flagged || hit.flagged
	return detailed, nil
}

func (h hub) Lookup(ctx context.Context, id string) (Hit, error) {
	return h.Detail(ctx, Hit{Offer: install.Offer{ID: id}})
}

func (h hub) Download(ctx context.Context, hit Hit) ([]byte, error) {
	segment, err := h.segment(hit.ID)
	if err != nil {
		return nil, err
	}
	return h.getBundle(ctx, hubRoute+segment+"/download", url.Values{"source": {"cli"}})
}
