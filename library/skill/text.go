package skill

import (
	"strings"
	"unicode"
)

// maxSummary bounds a description taken from the body, in characters. It is
// the Agent Skills limit for a declared one.
const maxSummary = 1024

// lineAt returns the line that starts at an offset, and where the next begins.
func lineAt(text string, at int) (line string, next int) {
	end := at
	for end < len(text) && text[end] != '\n' && text[end] != '\r' {
		end++
	}
	if strings.HasPrefix(text[end:], "\r\n") {
		return text[at:end], end + 2
	}
	return text[at:end], min(end+1, len(text))
}

func withLF(text string) string {
	if strings.IndexByte(text, '\r') < 0 {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func indentOf(line string) int {
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// oneLine keeps a name from breaking a heading or steering a terminal.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

// firstParagraph is the first run of prose, or the title of a body without any.
func firstParagraph(body string) string {
	var title string
	var prose []string
	for line := range strings.Lines(body[firstContent(body):]) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' && !isFence(line) {
			prose = append(prose, line)
			continue
		}
		if len(prose) > 0 {
			break
		}
		if title == "" {
			title = strings.TrimLeft(line, "#- ")
		}
	}
	if len(prose) == 0 {
		prose = []string{title}
	}
	summary := []rune(strings.Join(prose, " "))
	return string(summary[:min(len(summary), maxSummary)])
}
