package contract

import (
	"errors"
	"regexp"

	"gopkg.in/yaml.v3"
)

// SkillText is a SKILL.md as strict YAML reads it.
type SkillText struct {
	Keys map[string]yaml.Node
	Body string
}

var fenced = regexp.MustCompile(`(?s)\A\x{FEFF}?\s*---[ \t]*\r?\n(.*?)\r?\n---[ \t]*(?:\r?\n(.*))?\z`)

// ParseSkill splits a file at its fences. Without them, all is body.
func ParseSkill(file []byte) (SkillText, error) {
	parts := fenced.FindSubmatch(file)
	if parts == nil {
		return SkillText{Body: string(file)}, errors.New("it has no frontmatter between two lines of ---")
	}
	text := SkillText{Body: string(parts[2])}
	return text, yaml.Unmarshal(parts[1], &text.Keys)
}

// Value is a scalar key as it was typed, or "".
func (s SkillText) Value(key string) string { return s.Keys[key].Value }
