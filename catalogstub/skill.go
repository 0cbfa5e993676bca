// Package catalogstub is a skill catalogue for tests. It answers as the hub,
// ClawHub and skillhub.cn do, and a control API decides what each of any
// number of catalogues offers and how it fails.
package catalogstub

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Source names one of the three catalogue protocols.
type Source string

const (
	Hub        Source = "hub"
	ClawHub    Source = "clawhub"
	SkillHubCN Source = "skillhub_cn"
)

// Skill is one version of a skill on offer.
type Skill struct {
	Source Source `json:"source"`
	// ID identifies the skill within its source. Publishing it again replaces the version.
	ID string `json:"id"`
	// Slug, SkillID, Owner and Version are left out of replies when empty.
	Slug        string `json:"slug"`
	SkillID     string `json:"skill_id"`
	Owner       string `json:"owner"`
	Version     string `json:"version"`
	Name        string `json:"name"`
	Description string `json:"description"`
	SkillMD     string `json:"skill_md"`
	// Flag is a marketplace's security finding, such as "suspicious".
	Flag   string `json:"flag"`
	Bundle []byte `json:"bundle"`
}

// matches stands in for a catalogue's ranker, which is generous: clients filter.
func (s Skill) matches(query string) bool {
	offered := words(s.Name + " " + s.Description)
	return query == "" || slices.ContainsFunc(words(query), func(word string) bool {
		return slices.Contains(offered, word)
	})
}

// words leaves out short ASCII words, which are mostly grammar, and takes each Han character as a word.
func words(text string) []string {
	var found []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool {
		if unicode.Is(unicode.Han, r) {
			found = append(found, string(r))
			return true
		}
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		if len(word) > 2 && word != "the" && word != "and" && word != "for" {
			found = append(found, word)
		}
	}
	return found
}

// File is an entry of a bundle. The data of a link is its target.
type File struct {
	Name string
	Data []byte
	// Mode is 0644 when zero.
	Mode fs.FileMode
}

// packedAt is fixed, so that the same files give the same bundle.
var packedAt = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// Zip packs files as they are named, inside the folder wrapper unless that is empty.
func Zip(wrapper string, files []File) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := AddFiles(archive, wrapper, files); err != nil {
		return nil, err
	}
	err := archive.Close()
	return packed.Bytes(), err
}

// AddFiles is Zip for an archive that holds more.
func AddFiles(archive *zip.Writer, wrapper string, files []File) error {
	if wrapper != "" {
		wrapper += "/"
	}
	for _, file := range files {
		header := &zip.FileHeader{Name: wrapper + file.Name, Method: zip.Deflate, Modified: packedAt}
		header.SetMode(max(file.Mode, 0o644))
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(file.Data); err != nil {
			return err
		}
	}
	return nil
}
