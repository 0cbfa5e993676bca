package render

import (
	"encoding/json"
	"io"
	"strings"
)

// JSON writes a value and a newline. An empty indent gives one line.
func JSON[T any](w io.Writer, value T, indent string) error {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// The encoder leaves C1 controls and bidirectional marks raw. Their escapes mean the same to a parser.
	_, err := io.WriteString(w, escape(out.String(), "\n"))
	return err
}
