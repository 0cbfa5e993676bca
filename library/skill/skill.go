// Package skill reads a SKILL.md: YAML frontmatter, then instructions.
//
// It takes files as people write them. What strict YAML rejects is repaired
// where the meaning is plain, and every repair is reported.
package skill

import (
	"errors"
	"fmt"
	"strings"
)

// The limits of one skill file, in bytes.
const (
	MaxFileSize        = 1 << 20
	MaxFrontmatterSize = 64 << 10
)

// maxRepairs keeps one file from flooding a report.
const maxRepairs = 20

// FileName is the file that makes a folder a skill.
const FileName = "SKILL.md"

// The frontmatter keys that have a meaning here.
const (
	KeyName                   = "name"
	KeyDescription            = "description"
	KeyWhenToUse              = "whenToUse"
	KeyMetadata               = "metadata"
	KeyDisableModelInvocation = "disable-model-invocation"
	KeyUserInvocable          = "user-invocable"
)

// The reasons why a file is no skill. Errors from this package wrap them.
var (
	ErrEmpty               = errors.New("the file is empty; write frontmatter and instructions, or remove it")
	ErrBinary              = errors.New("the file holds NUL bytes, so it is binary or UTF-16 without a byte-order mark; save it as UTF-8")
	ErrEncoding            = errors.New("the text is not valid UTF-8; save the file as UTF-8")
	ErrNotRegular          = errors.New("not a regular file; replace it with one")
	ErrTooLarge            = errors.New("the file is larger than the limit of 1 MiB; move detail into files beside it")
	ErrFrontmatterTooLarge = errors.New("the frontmatter is larger than the limit of 64 KiB; move detail into the body")
	ErrUnclosed            = errors.New("the frontmatter is never closed; add a line with --- after it")
)

// Track says which kind of knowledge a skill holds.
type Track string

// The tracks of metadata.track.
const (
	TrackSkill  Track = "skill"
	TrackMemory Track = "memory"
)

// Skill is a parsed skill file.
type Skill struct {
	// Name is one line without control characters, and never retyped: 0451 stays 0451.
	Name string
	// NameDeclared is false when Name is the fallback given to Parse.
	NameDeclared bool
	// Description may hold line breaks. Where none is declared it is the body's first paragraph.
	Description         string
	DescriptionDeclared bool
	WhenToUse           string
	ModelInvocable      bool
	UserInvocable       bool
	// Requires names the skills to load first, each once, in declared order.
	Requires []string
	Track    Track
	// Body is the instructions, trimmed, with LF line ends.
	Body string
	// Repairs says, a sentence each, where the file was not taken as strict YAML.
	Repairs []string
	Source  Source
}

// Parse reads the bytes of a skill file. fallbackName, usually the folder's
// name, is used where the file declares none.
func Parse(data []byte, fallbackName string) (*Skill, error) {
	source, err := split(data)
	if err != nil {
		return nil, err
	}
	s := &Skill{ModelInvocable: true, UserInvocable: true, Track: TrackSkill, Source: source, Body: source.body()}
	if source.HasFrontmatter {
		entries, err := s.readFrontmatter()
		if err != nil {
			return nil, err
		}
		s.readKeys(entries)
	}
	if more := len(s.Repairs) - maxRepairs; more > 0 {
		s.Repairs = append(s.Repairs[:maxRepairs], fmt.Sprintf("%d more repairs like these", more))
	}
	s.fillIn(fallbackName)
	return s, nil
}

// Frontmatter is the text between the fences, with LF line ends.
func (s *Skill) Frontmatter() string {
	return withLF(s.Source.Text[s.Source.Frontmatter.Start:s.Source.Frontmatter.End])
}

func (s *Skill) fillIn(fallbackName string) {
	s.NameDeclared = s.Name != ""
	s.DescriptionDeclared = strings.TrimSpace(s.Description) != ""
	if !s.NameDeclared {
		s.Name = oneLine(fallbackName)
	}
	if !s.DescriptionDeclared {
		s.Description = firstParagraph(s.Body)
	}
	if !s.Source.HasFrontmatter {
		s.Repairs = append(s.Repairs, "no frontmatter: named after its path and described by its first paragraph")
		return
	}
	if !s.NameDeclared {
		s.Repairs = append(s.Repairs, "no name in the frontmatter: named after its path")
	}
	if !s.DescriptionDeclared {
		s.Repairs = append(s.Repairs, "no description in the frontmatter: described by its first paragraph")
	}
}
