package registry

import (
	"encoding/json"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// salvage rebuilds a broken registry from the text between its braces. An entry
// stays on only where it clearly was. It returns nil if something that looks like
// an opt-out belongs to no single host.
func salvage(raw []byte) *document {
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw))
	if err != nil {
		return nil
	}
	// Compiled here, so that no ordinary turn pays for them.
	var (
		pieces  = regexp.MustCompile(`\{[^{}]*\}?|[^{]+`)
		fields  = regexp.MustCompile(`(?i)\b(_note|id|dir|enabled)["'“”]?\s*[:=]\s*(?:"((?:[^"\\\n]|\\.)*)"|["'“]([^"'”\n]*)["'”]|(\w*))`)
		offWord = regexp.MustCompile(`(?i)\b(false|off|disabled?|enabled)\b`)
	)
	doc := emptyDocument(raw)
	for _, piece := range pieces.FindAllString(strings.ReplaceAll(text, "\x00", ""), -1) {
		values := map[string][]string{}
		for _, field := range fields.FindAllStringSubmatch(piece, -1) {
			key := strings.ToLower(field[1])
			values[key] = append(values[key], unquote(field[2])+field[3]+field[4])
		}
		off := offWord.MatchString(fields.ReplaceAllString(piece, ""))
		for _, word := range values["enabled"] {
			off = off || !isOnWord(word) && word != "null"
		}
		if ids := values["id"]; len(ids) == 1 && ids[0] != "" {
			cutShort := !strings.HasSuffix(piece, "}") && len(values["enabled"]) == 0
			dir := append(values["dir"], "")[0]
			doc.add(Entry{ID: ids[0], Dir: dir, Enabled: !off && !cutShort})
		} else if off {
			return nil
		}
	}
	return doc
}

// unquote reads JSON escapes, and takes a Windows path with single backslashes as typed.
func unquote(escaped string) string {
	var text string
	if json.Unmarshal([]byte(`"`+escaped+`"`), &text) != nil {
		return escaped
	}
	return text
}
