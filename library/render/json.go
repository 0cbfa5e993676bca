package render

import (
	"encoding/json"
	"io"
	"unsafe"
)

// JSON writes a value and a newline. An empty indent gives one line.
func JSON[T any](w io.Writer, value T, indent string) error {
	encoder := json.NewEncoder(escaper{w})
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	return encoder.Encode(value)
}

// escaper takes a whole JSON text at once. The encoder leaves C1 controls and bidirectional
// marks raw, and their escapes mean the same to a parser.
type escaper struct{ out io.Writer }

func (e escaper) Write(encoded []byte) (int, error) {
	safe := encoded
	// The view is not kept, and a copy of every answer would be a resident host's largest garbage.
	if escaped := escape(unsafe.String(unsafe.SliceData(encoded), len(encoded)), "\n"); len(escaped) != len(encoded) {
		safe = []byte(escaped)
	}
	_, err := e.out.Write(safe)
	return len(encoded), err
}
