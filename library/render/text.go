// Package render turns the engine's results into text for a model or a terminal.
// Whatever came from a skill or a catalogue passes through Line, Path or Block, and so stays text.
package render

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skillconform/skillconform/library/internal/plaintext"
)

// Line makes text safe within one line, with every run of white space as one blank.
func Line(text string) string {
	return Path(strings.Join(strings.Fields(text), " "))
}

// Path makes text safe within one line and keeps its blanks.
func Path(text string) string { return defuse(escape(text, "")) }

// Block makes text of several lines safe.
func Block(text string) string {
	return defuse(escape(strings.ReplaceAll(text, "\r\n", "\n"), "\n\t"))
}

// escape spells out each character that would steer a terminal, but for those in keep, and each byte that is no text.
func escape(text, keep string) string {
	var out strings.Builder
	done := 0
	for at := skipPrintable(text, 0); at < len(text); at = skipPrintable(text, at) {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r == utf8.RuneError && size == 1 || steers(r) && !strings.ContainsRune(keep, r) {
			fmt.Fprintf(&out, `%s\u%04x`, text[done:at], r)
			done = at + size
		}
		at += size
	}
	return out.String() + text[done:]
}

// skipPrintable passes over printable ASCII, which is nearly all of every body, eight bytes at a step.
func skipPrintable(text string, at int) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(text); at += 8 {
		eight := binary.LittleEndian.Uint64([]byte(text[at : at+8]))
		// A byte below a blank borrows its high bit, and one above a tilde has it once 1 is added.
		if others := (eight | (eight - ' '*ones) | (eight + ones)) & highBits; others != 0 {
			return at + bits.TrailingZeros64(others)/8
		}
	}
	for at < len(text) && text[at]-' ' <= '~'-' ' {
		at++
	}
	return at
}

// steers covers controls, line and paragraph separators, and the marks that reorder what follows them.
func steers(r rune) bool {
	return unicode.IsControl(r) || '\u2028' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

// defuse puts a Markdown escape before the colon of anything that looks like the frame around a skill.
// The text reads the same, and no parser takes it for a heading or a directory line.
func defuse(text string) string {
	var out strings.Builder
	done := 0
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], ':')
		if next < 0 {
			return out.String() + text[done:]
		}
		if at += next; endsLikeFrame(text[:at]) {
			out.WriteString(text[done:at] + `\`)
			done = at
		}
	}
}

func endsLikeFrame(text string) bool {
	const word = "skill"
	if cut := len(text) - len(word); cut > 0 && strings.EqualFold(text[cut:], word) {
		return strings.HasSuffix(strings.TrimRightFunc(text[:cut], unicode.IsSpace), "#")
	}
	return strings.HasSuffix(text, directoryLabel) || strings.HasSuffix(text, fileLabel) || strings.HasSuffix(text, levelLabel)
}

// code puts a path in a Markdown code span that the path cannot close.
func code(path string) string {
	path, fence := Path(path), "`"
	for strings.Contains(path, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		path = " " + path + " "
	}
	return fence + path + fence
}

// Summary is Line, shortened to limit characters with an ellipsis.
func Summary(text string, limit int) string {
	text = Line(text)
	if short := plaintext.Clip(text, limit); short != text {
		return short + "…"
	}
	return text
}
