package catalog

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/skillconform/skillconform/library/install"
)

const downloadRoute = "/api/v1/download"

// marketplaceHit names a skill of ClawHub or skillhub.cn. Its id is OWNER/SLUG,
// which unlike the origin shows where the owner ends.
func marketplaceHit(source string, owner, slug, name, version text) Hit {
	hit := Hit{
		Offer:      install.Offer{Source: source, Slug: string(slug), ID: string(slug), Version: string(version)},
		Name:       string(cmp.Or(name, slug)),
		owner:      string(owner),
		listedSlug: string(slug),
	}
	if owner != "" && slug != "" {
		hit.Slug, hit.ID = hit.owner+"_"+hit.listedSlug, hit.owner+"/"+hit.listedSlug
	}
	return hit
}

// parameters builds a query from the values that are not empty.
func parameters(values map[string]string) url.Values {
	query := url.Values{}
	for key, value := range values {
		if value != "" {
			query.Set(key, value)
		}
	}
	return query
}

// is compares a word of a reply in any case.
func is(value text, word string) bool { return strings.EqualFold(string(value), word) }
