// Package plaintext holds the rules for text that settings, skills, the registry and catalogues share.
package plaintext

import "strings"

// Bool reads the words that people type for on and off, in any case.
func Bool(word string) (value, ok bool) {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "true", "yes", "on", "1":
		return true, true
	case "false", "no", "off", "0":
		return false, true
	}
	return false, false
}

// Clip cuts text to at most limit characters.
func Clip(text string, limit int) string {
	for at := range text {
		if limit--; limit < 0 {
			return text[:at]
		}
	}
	return text
}
