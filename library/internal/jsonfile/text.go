package jsonfile

import (
	"encoding/json"
	"strings"
)

// Text is a field that another program should have written as a string. It is
// trimmed, a number keeps its spelling, and any other value reads as empty.
type Text string

// UnmarshalJSON implements json.Unmarshaler.
func (t *Text) UnmarshalJSON(data []byte) error {
	var value string
	switch first := data[0]; {
	case first == '"':
		if err := json.Unmarshal(data, &value); err != nil {
			return err
		}
	case first == '-' || first >= '0' && first <= '9':
		value = string(data)
	}
	*t = Text(strings.TrimSpace(value))
	return nil
}
