package jsonfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// These bound the parser's memory, about 300 bytes a value, and the indentation of a rewrite.
const (
	maxDepth  = 64
	maxValues = 100_000
)

// ErrEmpty reports a document of nothing but white space.
var ErrEmpty = errors.New("the file is empty")

// SyntaxError places a mistake. Lines and columns count from 1, columns in characters.
type SyntaxError struct {
	Line, Column int
	Cause        string
}

func (e *SyntaxError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

// Unmarshal decodes data into value, accepting what Parse accepts. A value of
// the wrong type is a *SyntaxError too.
func Unmarshal[T any](data []byte, value *T) error {
	text := data
	if !utf8.Valid(data) || !json.Valid(data) {
		tree, err := Parse(data)
		if err != nil {
			return err
		}
		tree.Standardize() // Offsets stay as they were.
		text = tree.Pack()
	}
	err := json.Unmarshal(text, value)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		subject := "the document"
		if mismatch.Field != "" {
			subject = fmt.Sprintf("%q", mismatch.Field)
		}
		return errorAt(text, int(mismatch.Offset)-1,
			fmt.Sprintf("%s cannot be a JSON %s: it needs a value of type %s", subject, mismatch.Value, mismatch.Type))
	}
	return err
}

// Parse returns the syntax tree of JSON in UTF-8, or in UTF-16 with a byte-order
// mark, that may hold comments and trailing commas. It fails with ErrEmpty or a *SyntaxError.
func Parse(data []byte) (hujson.Value, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return hujson.Value{}, errorAt(text, len(text), err.Error())
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return hujson.Value{}, ErrEmpty
	}
	if at := notText(text); at >= 0 {
		return hujson.Value{}, errorAt(text, at, "this is not UTF-8 text; save the file as UTF-8")
	}
	if err := checkShape(text); err != nil {
		return hujson.Value{}, err
	}
	if text[len(text)-1] != '\n' {
		text = append(text, '\n') // A comment on the last line needs its line end.
	}
	tree, err := hujson.Parse(text)
	if err != nil {
		return hujson.Value{}, placed(text, err)
	}
	return tree, nil
}

// placed turns hujson's message, whose column counts bytes, into a SyntaxError.
func placed(text []byte, err error) *SyntaxError {
	line, column := 1, 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	start := 0
	for range line - 1 {
		start += bytes.IndexByte(text[start:], '\n') + 1
	}
	return errorAt(text, start+column-1, explain(err.Error()))
}

// explain shortens the parser's words, which may quote any amount of the file,
// and keeps that quotation from reaching a terminal as control characters.
func explain(cause string) string {
	shown := bytes.Map(func(char rune) rune {
		if char < ' ' || char >= 0x7f && char < 0xa0 {
			return ' '
		}
		return char
	}, fmt.Appendf(nil, "%.120s", cause))
	if bytes.HasPrefix(shown, []byte(`invalid literal: "`)) && bytes.ContainsRune(shown, '\\') {
		return string(shown) + ` (write each backslash as \\)`
	}
	return string(shown)
}

func errorAt(text []byte, offset int, cause string) *SyntaxError {
	before := text[:max(0, min(offset, len(text)))]
	return &SyntaxError{
		Line:   1 + bytes.Count(before, []byte("\n")),
		Column: 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]),
		Cause:  cause,
	}
}

// notText returns the offset of an invalid or NUL byte, or -1.
func notText(text []byte) int {
	if utf8.Valid(text) {
		return bytes.IndexByte(text, 0)
	}
	at := 0
	for {
		char, width := utf8.DecodeRune(text[at:])
		if char == utf8.RuneError && width == 1 {
			return at
		}
		at += width
	}
}

// checkShape refuses a document that is too deep or has too many values.
func checkShape(text []byte) error {
	if len(text) < maxValues && bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) <= maxDepth {
		return nil
	}
	depth, values, closer := 0, 0, ""
	for at := 0; at < len(text); at++ {
		switch char := text[at]; {
		case closer == `"` && char == '\\':
			at++
		case closer != "":
			if char == closer[0] && bytes.HasPrefix(text[at:], []byte(closer)) {
				at, closer = at+len(closer)-1, ""
			}
		case char == '"':
			closer = `"`
		case char == '/' && bytes.HasPrefix(text[at:], []byte("//")):
			closer = "\n"
		case char == '/' && bytes.HasPrefix(text[at:], []byte("/*")):
			at, closer = at+1, "*/"
		case char == ']' || char == '}':
			depth--
		case char == '[' || char == '{':
			if depth, values = depth+1, values+1; depth > maxDepth {
				return errorAt(text, at, fmt.Sprintf("nested deeper than the limit of %d levels", maxDepth))
			}
		case char == ',':
			if values++; values > maxValues {
				return errorAt(text, at, fmt.Sprintf("more than the limit of %d values", maxValues))
			}
		}
	}
	return nil
}
