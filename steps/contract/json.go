package contract

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
)

// Object is a JSON object whose values are still undecoded.
type Object map[string]json.RawMessage

// Text returns a key's value if that is a string, else "".
func (o Object) Text(key string) string {
	var text string
	_ = json.Unmarshal(o[key], &text) // any other type leaves it empty
	return text
}

var escape = regexp.MustCompile(`\\(?:u([0-9a-fA-F]{4})|.)`)

// CheckStyle names the first way in which a JSON file departs from the specified style.
func CheckStyle(file []byte) error {
	var indented bytes.Buffer
	if err := json.Indent(&indented, bytes.TrimRight(file, " \t\r\n"), "", "  "); err != nil {
		return fmt.Errorf("is not strict JSON: %w", err)
	}
	if !bytes.HasPrefix(file, indented.Bytes()) {
		return errors.New("is not indented by two spaces")
	}
	if string(file[indented.Len():]) != "\n" {
		return errors.New("does not end in one newline")
	}
	for _, found := range escape.FindAllSubmatch(file, -1) {
		if code, err := strconv.ParseUint(string(found[1]), 16, 16); err == nil && code >= ' ' {
			return fmt.Errorf("has the escape %s", found[0])
		}
	}
	return nil
}
