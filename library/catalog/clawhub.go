package catalog

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strconv"
	"strings"
)

// clawHub is ClawHub.
type clawHub struct{ *client }

type clawHubResult struct {
	Slug        text `json:"slug"`
	DisplayName text `json:"displayName"`
	Summary     text `json:"summary"`
	OwnerHandle text `json:"ownerHandle"`
	Version     text `json:"version"`
	Native      struct {
		Skill struct {
			IsSuspicious bool `json:"isSuspicious"`
		} `json:"skill"`
	} `json:"native"`
	Trust struct {
		Visibility     text `json:"visibility"`
		Installability text `json:"installability"`
	} `json:"trust"`
}

func (c clawHub) hit(result clawHubResult) Hit {
	hit := marketplaceHit(c.source, result.OwnerHandle, result.Slug, result.DisplayName, result.Version)
	hit.Description = string(result.Summary)
	hit.flagged = result.Native.Skill.IsSuspicious || is(result.Trust.Visibility, "blocked") ||
		!is(cmp.Or(result.Trust.Installability, "installable"), "installable")
	return hit
}

func (c clawHub) Search(ctx context.Context, query string, flaggedToo bool) ([]Hit, error) {
	var reply struct {
		Results list[clawHubResult] `json:"results"`
	}
	values := url.Values{"q": {query}, "limit": {strconv.Itoa(pageSize)}, "nonSuspiciousOnly": {strconv.FormatBool(!flaggedToo)}}
	if err := getJSON(ctx, c.client, "/api/v1/search", values, &reply); err != nil {
		return nil, err
	}
	if reply.Results == nil {
		return nil, c.nonsense()
	}
	return hitsOf(reply.Results, c.hit), nil
}

// Detail finds the version, which a search result often lacks. Where the page is
// missing or is another owner's, the hit stays without one.
func (c clawHub) Detail(ctx context.Context, hit Hit) (Hit, error) {
	if hit.Version != "" {
		return hit, nil
	}
	page, err := c.page(ctx, hit.owner, hit.listedSlug)
	hit.flagged = hit.flagged || page.flagged
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrAmbiguous) {
		return hit, nil
	}
	hit.Version = page.Version
	return hit, err
}

// Lookup needs the owner in id, since the origin depends on it.
func (c clawHub) Lookup(ctx context.Context, id string) (Hit, error) {
	owner, slug, ok := strings.Cut(strings.TrimPrefix(id, "@"), "/")
	if !ok || owner == "" {
		return Hit{}, ErrNotFound
	}
	return c.page(ctx, owner, slug)
}

func (c clawHub) page(ctx context.Context, owner, slug string) (Hit, error) {
	segment, err := c.segment(slug)
	if err != nil {
		return Hit{}, err
	}
	var reply struct {
		Owner struct {
			Handle text `json:"handle"`
		} `json:"owner"`
		LatestVersion struct {
			Version text `json:"version"`
		} `json:"latestVersion"`
		Moderation struct {
			IsSuspicious     bool `json:"isSuspicious"`
			IsMalwareBlocked bool `json:"isMalwareBlocked"`
		} `json:"moderation"`
	}
	if err := getJSON(ctx, c.client, "/api/v1/skills"+segment, parameters(map[string]string{"ownerHandle": owner}), &reply); err != nil {
		return Hit{}, err
	}
	page := marketplaceHit(c.source, text(owner), text(slug), "", reply.LatestVersion.Version)
	if !page.identified() || owner != "" && !is(cmp.Or(reply.Owner.Handle, text(owner)), owner) {
		return Hit{}, ErrNotFound
	}
	page.flagged = reply.Moderation.IsSuspicious || reply.Moderation.IsMalwareBlocked
	return page, nil
}

func (c clawHub) Download(ctx context.Context, hit Hit) ([]byte, error) {
	return c.getBundle(ctx, downloadRoute, parameters(map[string]string{"slug": hit.listedSlug, "ownerHandle": hit.owner, "version": hit.Version}))
}
