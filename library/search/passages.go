package search

import (
	"strings"
	"unicode/utf8"
)

// prefix cuts text to at most limit bytes, between characters.
func prefix(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}

// cutSentence splits after the first sentence or paragraph.
func cutSentence(text string) (sentence, rest string) {
	for i := 1; i < len(text); i++ {
		before, after := text[i-1], text[i]
		if (before == '.' || before == '?' || before == '!') && (after == ' ' || after == '\n') || before == '\n' && after == '\n' {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// pointsAway reports a sentence of a description about what the skill is not
// for, such as "Do not use for slides" or "For popups, see modals". Its words
// count like the body's.
func pointsAway(sentence string) bool {
	sentence = strings.TrimSpace(sentence)
	startsWith := func(opening string) bool {
		return len(sentence) >= len(opening) && strings.EqualFold(sentence[:len(opening)], opening)
	}
	return startsWith("for ") && strings.Contains(sentence, ", see ") ||
		startsWith("do not use ") || startsWith("don't use ") || startsWith("do not trigger") || startsWith("not for ")
}

// headings joins the Markdown headings of a text, up to headingBytes.
func headings(text string) string {
	var joined strings.Builder
	for joined.Len() < headingBytes {
		// Searching for the rarer byte is many times faster than for the line break.
		at := strings.IndexByte(text, '#')
		if at < 0 {
			break
		}
		line, _, _ := strings.Cut(text[at:], "\n")
		if at > 0 && text[at-1] == '\n' {
			joined.WriteString(prefix(line, headingBytes))
		}
		text = text[at+len(line):]
	}
	return joined.String()
}
