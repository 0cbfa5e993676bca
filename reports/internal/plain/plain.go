// Package plain makes arbitrary text inert, and words counts and lists.
package plain

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// Block spells out every character that could drive a terminal, reorder text or
// break an XML parser. Line feeds and tabs stay.
func Block(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && active(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func active(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp, unicode.Noncharacter_Code_Point)
}

var lineBreaks = strings.NewReplacer("\n", " ", "\t", " ")

// Line is Block on a single line.
func Line(text string) string {
	return strings.TrimSpace(lineBreaks.Replace(Block(text)))
}

// CI runners obey "::name" at the start of a log line, and "##[name]", "##vso[" or "##teamcity[" anywhere.
var (
	leadingCommand = regexp.MustCompile(`(?m)^([\t\p{Z}]*):(:)`)
	inlineCommand  = regexp.MustCompile(`##(\w*\[)`)
)

// Log breaks up whatever a CI runner would read as a command in a job's log.
func Log(text string) string {
	return inlineCommand.ReplaceAllString(leadingCommand.ReplaceAllString(text, "$1: $2"), "## $1")
}

// Clip keeps at most so many lines and characters of text, and marks a cut.
func Clip(text string, lines, characters int) string {
	text = strings.TrimRight(text, "\r\n")
	for offset, r := range text {
		if r == '\n' {
			lines--
		}
		if lines == 0 || characters == 0 {
			return text[:offset] + "…"
		}
		characters--
	}
	return text
}

var notInSlug = regexp.MustCompile(`[^a-z0-9_]+`)

// Slug is text as it may stand in a file name or a URL fragment. Two texts may share one: see Digest.
func Slug(text string) string {
	const longest = 48
	slug := notInSlug.ReplaceAllString(strings.ToLower(text), "-")
	return strings.Trim(slug[:min(len(slug), longest)], "-")
}

// Digest is a short fingerprint that tells apart texts with one Slug.
func Digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:5])
}

// Count words a number of things: "1 host", "2 hosts".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// List joins the first few items and counts the rest.
func List(items []string, few int) string {
	if len(items) <= few+1 {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}
