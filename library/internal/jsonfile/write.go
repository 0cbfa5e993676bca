// Package jsonfile reads JSON files as people save them, and writes them in the
// one style that all hosts share.
package jsonfile

import (
	"bytes"
	"encoding/json"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// Marshal encodes value with a two-space indent and a final newline, escaping
// neither non-ASCII text nor <, > and &.
func Marshal[T any](value T) ([]byte, error) {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return nil, err
	}
	return append(unescape(data), '\n'), nil
}

// MarshalLine is Marshal on a single line, for JSON Lines.
func MarshalLine[T any](value T) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return append(unescape(data), '\n'), nil
}

// unescape spells out each \uXXXX in valid JSON that need not be an escape.
// SetEscapeHTML is not enough: it leaves U+2028, U+2029 and raw messages escaped.
func unescape(data []byte) []byte {
	out := make([]byte, 0, len(data)+1)
	for {
		at := bytes.IndexByte(data, '\\')
		if at < 0 {
			return append(out, data...)
		}
		out, data = append(out, data[:at]...), data[at:]
		char, width := escapedRune(data), 6
		if utf16.IsSurrogate(char) {
			char, width = utf16.DecodeRune(char, escapedRune(data[6:])), 12
		}
		unpaired := width == 12 && char == utf8.RuneError
		if unpaired || char < ' ' || char == '"' || char == '\\' {
			out, data = append(out, data[:2]...), data[2:]
			continue
		}
		out, data = utf8.AppendRune(out, char), data[width:]
	}
}

// escapedRune returns the code unit of a leading \uXXXX, or 0.
func escapedRune(data []byte) rune {
	if len(data) < 6 || data[0] != '\\' || data[1] != 'u' {
		return 0
	}
	unit, _ := strconv.ParseUint(string(data[2:6]), 16, 16)
	return rune(unit)
}
