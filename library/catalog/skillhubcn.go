package catalog

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
)

// skillHubCN is skillhub.cn.
type skillHubCN struct{ *client }

type skillHubCNItem struct {
	Slug          text `json:"slug"`
	Name          text `json:"name"`
	Description   text `json:"description"`
	DescriptionZH text `json:"description_zh"`
	OwnerName     text `json:"ownerName"`
	Version       text `json:"version"`
	Namespace     struct {
		Handle text `json:"handle"`
	} `json:"namespace"`
	SecurityReports map[string]struct {
		Status text `json:"status"`
	} `json:"securityReports"`
}

func (c skillHubCN) hit(item skillHubCNItem) Hit {
	hit := marketplaceHit(c.source, cmp.Or(item.OwnerName, item.Namespace.Handle), item.Slug, item.Name, item.Version)
	hit.Description = string(cmp.Or(item.Description, item.DescriptionZH))
	if item.Description != "" && item.DescriptionZH != "" {
		hit.Keywords = []string{string(item.DescriptionZH)}
	}
	for _, report := range item.SecurityReports {
		hit.flagged = hit.flagged || is(report.Status, "malicious") || is(report.Status, "suspicious")
	}
	return hit
}

func (c skillHubCN) Search(ctx context.Context, query string, _ bool) ([]Hit, error) {
	var reply struct {
		Code *int `json:"code"`
		Data struct {
			Skills list[skillHubCNItem] `json:"skills"`
		} `json:"data"`
	}
	values := url.Values{"keyword": {query}, "sortBy": {"score"}, "order": {"desc"}, "page": {"1"}, "pageSize": {strconv.Itoa(pageSize)}}
	switch err := getJSON(ctx, c.client, "/api/skills", values, &reply); {
	case err != nil:
		return nil, err
	case reply.Code == nil:
		return nil, c.nonsense()
	case *reply.Code != 0:
		return nil, c.fail(nil, fmt.Sprintf("it reports a failure, with code %d", *reply.Code))
	}
	return hitsOf(reply.Data.Skills, c.hit), nil
}

// Detail has nothing to add: a search result is all that this service tells.
func (c skillHubCN) Detail(_ context.Context, hit Hit) (Hit, error) { return hit, nil }

// Lookup finds nothing, for the same reason.
func (c skillHubCN) Lookup(context.Context, string) (Hit, error) { return Hit{}, ErrNotFound }

func (c skillHubCN) Download(ctx context.Context, hit Hit) ([]byte, error) {
	return c.getBundle(ctx, downloadRoute, parameters(map[string]string{"slug": hit.listedSlug, "source": "dsh", "version": hit.Version}))
}
