// Package guide holds the skill that skillsearch plants about itself.
package guide

import _ "embed" // for the guide's text

// Text is the guide, a whole SKILL.md.
//
//go:embed SKILL.md
var Text string
