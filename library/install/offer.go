package install

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// Offer is a skill as its source describes it, before any download.
type Offer struct {
	Source string `json:"source"`
	Slug   string `json:"slug"`
	// ID is the catalogue's own id, which tells apart two skills of one origin.
	ID string `json:"id,omitempty"`
	// Version is empty where the catalogue gives none.
	Version string `json:"version,omitempty"`
	// SHA256 is the Digest of a hub's skill_md. Where it is empty, the marker gets
	// that of the bundle's skill file without its frontmatter.
	SHA256 string `json:"sha256,omitempty"`
}

// Origin returns the identity that the skill has once it is kept.
func (o Offer) Origin() string { return Origin(o.Source, o.Slug) }

// differsFrom never looks at the installed file, which need not equal skill_md.
func (o Offer) differsFrom(marker Marker) bool {
	return o.Version != "" && o.Version != marker.SkillVersion ||
		o.SHA256 != "" && marker.SHA256 != "" && !strings.EqualFold(o.SHA256, marker.SHA256)
}

// checked returns the offer as its marker will read back.
func (o Offer) checked() (Offer, error) {
	for _, field := range []*string{&o.Source, &o.Slug, &o.ID, &o.Version} {
		*field = strings.TrimSpace(*field)
	}
	switch {
	case o.Source == "" || o.Slug == "" || strings.Contains(o.Source, "/") || !utf8.ValidString(o.Origin()):
		return o, fmt.Errorf("%q is no origin: it needs a source and a slug, in UTF-8", o.Origin())
	case IsWorkFolder(FolderName(o.Source, o.Slug)):
		return o, fmt.Errorf("%q cannot be installed: every host would take its folder for a work folder, and never serve it", o.Origin())
	}
	return o, nil
}

// Status is how an offer stands to the store.
type Status int

const (
	// Absent is neither installed nor uninstalled.
	Absent Status = iota
	// Current is installed in the offered version, edited or not.
	Current
	// Outdated is installed in another version, edited or not.
	Outdated
	// Uninstalled was removed by the user, and only Install brings it back.
	Uninstalled
	// Conflicting has the origin of a different skill that is installed.
	Conflicting
	// Obstructed has its folder taken by something that is no install.
	Obstructed
)

// Status tells what keeping the offer would meet. It takes no lock and writes nothing.
// Installed is set for Current, Outdated and Conflicting; its Folder always is.
func (s *Store) Status(offer Offer) (Status, Installed, error) {
	offer, err := offer.checked()
	if err != nil {
		return Absent, Installed{}, err
	}
	status, present, err := s.locate(offer)
	if err == nil && status == Absent {
		status, err = s.absence(offer.Origin())
	}
	return status, present, err
}

// locate is Status without a look at the log.
func (s *Store) locate(offer Offer) (Status, Installed, error) {
	folder := filepath.Join(s.SkillsDir(), FolderName(offer.Source, offer.Slug))
	present, err := Read(folder)
	if err != nil {
		// The user may have renamed the folder. Those that end in a digest are other origins'.
		renamed, err := s.list(func(name string) bool { return !hasFolderSuffix(name) })
		if err != nil {
			return Absent, Installed{}, err
		}
		at := slices.IndexFunc(renamed, func(install Installed) bool { return install.Origin == offer.Origin() })
		switch {
		case at >= 0:
			present = renamed[at]
		case isVacant(folder):
			return Absent, Installed{Folder: folder}, nil
		default:
			return Obstructed, Installed{Folder: folder}, nil
		}
	}
	switch {
	case present.Origin != offer.Origin(), offer.ID != "" && present.CatalogID != "" && offer.ID != present.CatalogID:
		return Conflicting, present, nil
	case offer.differsFrom(present.Marker):
		return Outdated, present, nil
	}
	return Current, present, nil
}

// isVacant reports a folder that is missing, or holds only litter and empty folders.
func isVacant(folder string) bool {
	occupied := errors.New("occupied")
	err := filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && isLitter(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || isLitter(entry.Name()):
			return nil
		}
		return occupied
	})
	return err == nil || !exists(folder)
}
