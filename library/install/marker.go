package install

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/skillconform/skillconform/library/internal/jsonfile"
)

const (
	// MarkerName is the file beside SKILL.md that makes a skill an install.
	MarkerName = ".skillsearch-origin.json"
	// MaxMarkerBytes leaves room for the digests of the largest bundle.
	MaxMarkerBytes = 8 << 20

	markerNote    = "Written by skillsearch when it installed this skill. To remove the skill for good, run `skillsearch uninstall` with its origin."
	markerVersion = 1
	noVersion     = "v0"
)

// Marker says where an installed skill came from.
type Marker struct {
	Note         string `json:"_note,omitempty"`
	Version      int    `json:"version"`
	Origin       string `json:"origin"`
	Source       string `json:"source"`
	Slug         string `json:"slug"`
	SkillVersion string `json:"skill_version"`
	SHA256       string `json:"sha256"`
	InstalledAt  string `json:"installed_at"`
	// CatalogID is empty in the markers of other hosts.
	CatalogID string `json:"catalog_id,omitempty"`
}

// markerFile is a marker as it is written. Listings leave the digests unread.
type markerFile struct {
	Marker
	Files manifest `json:"files"`
}

// ReadMarker reads the marker in dir, the folder that holds SKILL.md. For a skill
// that is no install the error is fs.ErrNotExist.
func ReadMarker(dir string) (Marker, error) {
	path := filepath.Join(dir, MarkerName)
	data, err := jsonfile.ReadBytes(path, MaxMarkerBytes)
	if err != nil {
		return Marker{}, err
	}
	marker, err := ParseMarker(data)
	if err != nil {
		return Marker{}, fmt.Errorf("%s: %w", path, err)
	}
	return marker, nil
}

// ParseMarker reads any host's marker. Only source and slug are required.
func ParseMarker(data []byte) (Marker, error) {
	var found struct {
		Origin       jsonfile.Text `json:"origin"`
		Source       jsonfile.Text `json:"source"`
		Slug         jsonfile.Text `json:"slug"`
		SkillVersion jsonfile.Text `json:"skill_version"`
		SHA256       jsonfile.Text `json:"sha256"`
		InstalledAt  jsonfile.Text `json:"installed_at"`
		CatalogID    jsonfile.Text `json:"catalog_id"`
	}
	if err := jsonfile.Unmarshal(data, &found); err != nil {
		return Marker{}, err
	}
	source, slug := string(found.Source), string(found.Slug)
	if source == "" || slug == "" {
		return Marker{}, errors.New(`a marker needs "source" and "slug"`)
	}
	return Marker{
		Version:      markerVersion,
		Origin:       cmp.Or(string(found.Origin), Origin(source, slug)),
		Source:       source,
		Slug:         slug,
		SkillVersion: cmp.Or(string(found.SkillVersion), noVersion),
		SHA256:       string(found.SHA256),
		InstalledAt:  string(found.InstalledAt),
		CatalogID:    string(found.CatalogID),
	}, nil
}

func timestamp() string { return time.Now().UTC().Format("2006-01-02T15:04:05-07:00") }
