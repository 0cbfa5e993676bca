package skill

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Span is a range of bytes in Source.Text.
type Span struct{ Start, End int }

// Field locates one top-level key of the frontmatter.
type Field struct {
	// Key is the key as written, or one of the Key constants where it is another spelling of that.
	Key string
	// Span covers whole lines, from the key's to the last of its value, line end
	// included. Blank lines and comments before the next key lie outside.
	Span Span
	// Line counts from 1 at the top of the file.
	Line int
}

// Source is a file's text and where its parts lie, so that an edit can be
// spliced in and leave every other byte alone.
type Source struct {
	// Text is the whole file as UTF-8, without its byte-order mark and with its own line ends.
	Text           string
	HasFrontmatter bool
	// Frontmatter is the lines between the fences.
	Frontmatter Span
	// BodyStart is just past the closing fence's line, or 0 without frontmatter.
	BodyStart int
	// Fields are in file order. Of a repeated key, the last counts.
	Fields []Field
	// Flow is set for frontmatter written as {a: b}, whose keys have no lines of their own.
	Flow bool
}

func (s Source) body() string { return strings.TrimSpace(withLF(s.Text[s.BodyStart:])) }

func split(data []byte) (Source, error) {
	text, err := decode(data)
	if err != nil {
		return Source{}, err
	}
	open := firstContent(text)
	fence, start := lineAt(text, open)
	if !isFence(fence) {
		return Source{Text: text}, nil
	}
	// A fence that is indented further than the first belongs to a block scalar.
	indent := open - len(strings.TrimRight(text[:open], " \t"))
	for at := start; at < len(text); {
		if at-start > MaxFrontmatterSize {
			return Source{}, ErrFrontmatterTooLarge
		}
		line, next := lineAt(text, at)
		if indentOf(line) <= indent && (isFence(line) || strings.TrimSpace(line) == "...") {
			return Source{Text: text, HasFrontmatter: true, Frontmatter: Span{start, at}, BodyStart: next}, nil
		}
		at = next
	}
	return Source{}, ErrUnclosed
}

func decode(data []byte) (string, error) {
	if len(data) > MaxFileSize {
		return "", ErrTooLarge
	}
	decoded := scratch.Get().(*[]byte)
	defer scratch.Put(decoded)
	var err error
	if *decoded, _, err = transform.Append(unicode.BOMOverride(transform.Nop), (*decoded)[:0], data); err != nil {
		return "", fmt.Errorf("%w: %w", ErrEncoding, err)
	}
	text := string(*decoded)
	switch {
	case strings.IndexByte(text, 0) >= 0:
		return "", ErrBinary
	case !utf8.ValidString(text):
		return "", fmt.Errorf("line %d: %w", firstInvalidLine(text), ErrEncoding)
	case strings.TrimSpace(text) == "":
		return "", ErrEmpty
	}
	return text, nil
}

func firstInvalidLine(text string) int {
	number := 1
	for line := range strings.Lines(text) {
		if !utf8.ValidString(line) {
			break
		}
		number++
	}
	return number
}

// firstContent passes over blank lines and HTML comments, which tools put
// above the frontmatter as licence or lint headers.
func firstContent(text string) int {
	rest := text
	for {
		rest = strings.TrimLeft(rest, " \t\r\n\u00a0\u200b\ufeff")
		if !strings.HasPrefix(rest, "<!--") {
			break
		}
		_, after, closed := strings.Cut(rest, "-->")
		if !closed {
			break
		}
		rest = after
	}
	return len(text) - len(rest)
}

func isFence(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "---") && withoutComment(strings.TrimLeft(line, "-")) == ""
}
