// Package contract is the judge's own reading of the formats in the
// specification. It shares no code with the library that it judges.
package contract

import (
	"regexp"
	"strings"
)

// Section is one skill in served text.
type Section struct {
	Name, ID string
	// Text runs from the heading to the next.
	Text string
}

// heading tolerates any blanks before the id. P1 holds the exact form.
var heading = regexp.MustCompile(`(?m)^[ \t]*### Skill: *(.*?)(?:[ \t]+\[([^\]\n]*)\][^[\n]*)?\r?$`)

// Sections splits served text at its headings.
func Sections(served string) []Section {
	var sections []Section
	found := heading.FindAllStringSubmatchIndex(served, -1)
	for i, at := range found {
		end := len(served)
		if i+1 < len(found) {
			end = found[i+1][0]
		}
		section := Section{Name: strings.TrimSpace(served[at[2]:at[3]]), Text: served[at[0]:end]}
		if at[4] >= 0 {
			section.ID = served[at[4]:at[5]]
		}
		sections = append(sections, section)
	}
	return sections
}

// FromDisk tells whether the heading claims a skill on disk.
func (s Section) FromDisk() bool { return strings.HasPrefix(s.ID, "local/") }
