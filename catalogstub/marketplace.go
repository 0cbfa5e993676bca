package catalogstub

import (
	"net/http"
	"path"
)

type clawHit struct {
	ID          string  `json:"id"`
	Slug        string  `json:"slug"`
	DisplayName string  `json:"displayName"`
	Summary     string  `json:"summary"`
	Score       float64 `json:"score"`
	OwnerHandle string  `json:"ownerHandle,omitempty"`
	Version     *string `json:"version"`
	Native      struct {
		Skill struct {
			LatestVersionID string `json:"latestVersionId,omitempty"`
			IsSuspicious    bool   `json:"isSuspicious"`
		} `json:"skill"`
	} `json:"native"`
	Trust struct {
		Visibility     string `json:"visibility"`
		Installability string `json:"installability"`
	} `json:"trust"`
}

// clawSearch returns flagged skills whatever nonSuspiciousOnly says, so that a client's own filter is put to work.
func clawSearch(r *http.Request, skills offer) reply {
	var page struct {
		Results []clawHit `json:"results"`
	}
	page.Results = []clawHit{}
	for _, s := range skills.search(r.FormValue("q"), r.FormValue("limit")) {
		hit := clawHit{ID: s.ID, Slug: s.Slug, DisplayName: s.Name, Summary: s.Description, Score: 0.9, OwnerHandle: s.Owner}
		if s.Version != "" {
			hit.Version = &s.Version
		}
		hit.Native.Skill.IsSuspicious = s.Flag != ""
		hit.Trust.Visibility, hit.Trust.Installability = "public", "installable"
		page.Results = append(page.Results, hit)
	}
	return jsonReply(http.StatusOK, page)
}

func clawDetail(r *http.Request, skills offer) reply {
	return skills.bySlug(r.PathValue("slug"), r.FormValue("ownerHandle"), func(s Skill) reply {
		var detail struct {
			LatestVersion struct {
				Version string `json:"version,omitempty"`
			} `json:"latestVersion"`
		}
		detail.LatestVersion.Version = s.Version
		return jsonReply(http.StatusOK, detail)
	})
}

type cnReport struct {
	Status string `json:"status"`
}

type cnHit struct {
	Slug          string  `json:"slug"`
	Name          string  `json:"name"`
	Description   string  `json:"description"`
	DescriptionZH string  `json:"description_zh"`
	Score         float64 `json:"score"`
	OwnerName     string  `json:"ownerName,omitempty"`
	Version       string  `json:"version,omitempty"`
	Namespace     struct {
		CanonicalName string `json:"canonicalName,omitempty"`
		Handle        string `json:"handle,omitempty"`
	} `json:"namespace"`
	SecurityReports map[string]cnReport `json:"securityReports"`
}

func cnSearch(r *http.Request, skills offer) reply {
	var page struct {
		Code int `json:"code"`
		Data struct {
			Skills []cnHit `json:"skills"`
		} `json:"data"`
	}
	page.Data.Skills = []cnHit{}
	for _, s := range skills.search(r.FormValue("keyword"), r.FormValue("pageSize")) {
		hit := cnHit{
			Slug: s.Slug, Name: s.Name, Description: s.Description, Score: 0.9, OwnerName: s.Owner, Version: s.Version,
			SecurityReports: map[string]cnReport{"static": {"benign"}},
		}
		if s.Owner != "" {
			hit.Namespace.CanonicalName, hit.Namespace.Handle = path.Join("@"+s.Owner, s.Slug), s.Owner
		}
		if s.Flag != "" {
			hit.SecurityReports["sandbox"] = cnReport{s.Flag}
		}
		page.Data.Skills = append(page.Data.Skills, hit)
	}
	return jsonReply(http.StatusOK, page)
}

func marketDownload(r *http.Request, skills offer) reply {
	return skills.bySlug(r.FormValue("slug"), r.FormValue("ownerHandle"), func(s Skill) reply {
		// v0 is what clients call the version of a skill that has none.
		if version := r.FormValue("version"); version != "" && version != "v0" && version != s.Version {
			return plainRefusal(http.StatusNotFound)
		}
		return reply{http.StatusOK, zipType, s.Bundle}
	})
}

func (o offer) bySlug(slug, owner string, answer func(Skill) reply) reply {
	switch found := o.where(func(s Skill) bool { return s.Slug == slug && (owner == "" || s.Owner == owner) }); len(found) {
	case 0:
		return plainRefusal(http.StatusNotFound)
	case 1:
		return answer(found[0])
	default:
		return plainRefusal(http.StatusConflict)
	}
}

func plainRefusal(status int) reply {
	return reply{status, "text/plain; charset=utf-8", []byte(http.StatusText(status) + "\n")}
}
