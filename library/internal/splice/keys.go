package splice

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillconform/skillconform/library/skill"
)

const (
	fence = "---"
	// addedNote tells frontmatter that was added for one key, and goes with it, from the author's own.
	addedNote = "# Frontmatter added by skillsearch."
)

// setText gives a key a text. Empty text removes the key.
func setText(s *skill.Skill, key, current string, text *string) string {
	switch {
	case text == nil || *text == current && len(fieldsOf(s.Source, key)) > 0:
		return s.Source.Text
	case *text == "":
		return remove(s.Source, key)
	}
	return set(s.Source, key, yamlText(*text), true)
}

// setSwitch writes a key only to restrict, so that lifting the restriction gives back the former bytes.
func setSwitch(s *skill.Skill, key string, restricting, allowed bool, allow *bool) string {
	if allow == nil || *allow == allowed {
		return s.Source.Text
	}
	if !*allow {
		return set(s.Source, key, strconv.FormatBool(restricting), false)
	}
	commented := slices.ContainsFunc(fieldsOf(s.Source, key), func(field skill.Field) bool {
		return strings.Contains(s.Source.Text[field.Span.Start:field.Span.End], "#")
	})
	if commented {
		return set(s.Source, key, strconv.FormatBool(!restricting), false)
	}
	return remove(s.Source, key)
}

// yamlText spells text on one line so that every YAML reader gives it back. Go's escapes are a subset of YAML's.
func yamlText(text string) string {
	// Our own reader is lenient with a # and with blanks of any kind around a value, so those are quoted too.
	unambiguous := !strings.Contains(text, "#") && text == strings.TrimSpace(text)
	if plain, err := yaml.Marshal(text); err == nil && string(plain) == text+"\n" && unambiguous {
		return text
	}
	return strconv.Quote(text)
}

// fieldsOf finds a key's lines. In {a: b} frontmatter a key has none, and the check after the edit refuses it.
func fieldsOf(source skill.Source, key string) []skill.Field {
	return slices.DeleteFunc(slices.Clone(source.Fields), func(field skill.Field) bool { return source.Flow || field.Key != key })
}

func set(source skill.Source, key, value string, prose bool) string {
	text, eol := source.Text, lineEnd(source.Text)
	if source.Flow {
		return text
	}
	if !source.HasFrontmatter {
		return strings.Join([]string{fence, addedNote, key + ": " + value, fence, text}, eol)
	}
	if fields := fieldsOf(source, key); len(fields) > 0 {
		span := fields[len(fields)-1].Span
		return text[:span.Start] + withValue(text[span.Start:span.End], value, prose) + text[span.End:]
	}
	indent := ""
	if len(source.Fields) > 0 {
		first := text[source.Fields[0].Span.Start:]
		indent = first[:len(first)-len(strings.TrimLeft(first, " \t"))]
	}
	end := source.Frontmatter.End
	return text[:end] + indent + key + ": " + value + eol + text[end:]
}

// withValue replaces the value in a key's lines. The key's spelling, its comments and the last line end stay.
func withValue(lines, value string, prose bool) string {
	key, _, _ := strings.Cut(lines, ":")
	return key + ": " + value + lines[valueEnd(lines, prose):]
}

// valueEnd is where the comments after a value start, or else the last line end.
func valueEnd(lines string, prose bool) int {
	end := len(strings.TrimRight(lines, "\r\n"))
	whole, ok := scalarOf(lines)
	// In plain prose a # is text.
	if !ok || prose && whole.Style == 0 {
		return end
	}
	for at := 1; at < end; at++ {
		if lines[at] != '#' || !strings.ContainsRune(" \t\r\n", rune(lines[at-1])) {
			continue
		}
		if short, ok := scalarOf(lines[:at]); ok && short.Value == whole.Value {
			return len(strings.TrimRight(lines[:at], " \t\r\n"))
		}
	}
	return end
}

func scalarOf(lines string) (yaml.Node, bool) {
	var mapping map[string]yaml.Node
	if yaml.Unmarshal([]byte(lines), &mapping) == nil {
		for _, value := range mapping {
			return value, value.Kind == yaml.ScalarNode
		}
	}
	return yaml.Node{}, false
}

func remove(source skill.Source, key string) string {
	text, eol := source.Text, lineEnd(source.Text)
	for _, field := range slices.Backward(fieldsOf(source, key)) {
		text = text[:field.Span.Start] + text[field.Span.End:]
	}
	return cmp.Or(strings.TrimPrefix(text, fence+eol+addedNote+eol+fence+eol), text)
}
