package skill

import (
	"fmt"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// maxRepairDepth reaches metadata.openclaw.requires.skills, the deepest key
// that is read, and keeps the cost of a repair linear.
const maxRepairDepth = 3

// repair reads a block that strict YAML rejects one key at a time, so that a
// fault in one value costs no other.
func (s *Skill) repair(lines []line, depth int) []entry {
	var entries []entry
	for _, group := range groupByKey(lines) {
		key, inline, ok := cutKey(group[0].text)
		if !ok {
			s.Repairs = append(s.Repairs, fmt.Sprintf("line %d is not of the form \"key: value\": ignored", group[0].number))
			continue
		}
		e := entry{key: key, lines: withoutTrailer(group)}
		if root := parseMapping(dedent(group, false)); root != nil && len(root.Content) == 2 {
			e.value = root.Content[1]
		} else {
			e.value = s.repairValue(e, inline, depth)
		}
		entries = append(entries, e)
	}
	return entries
}

func (s *Skill) repairValue(e entry, inline string, depth int) *yaml.Node {
	if root := parseMapping(dedent(e.lines, true)); root != nil && len(root.Content) == 2 {
		s.note(e, "is indented with tabs: read as if with spaces")
		return root.Content[1]
	}
	if withoutComment(inline) == "" && depth < maxRepairDepth && (depth > 0 || knownKey(e.key) == KeyMetadata) {
		nested := &yaml.Node{Kind: yaml.MappingNode}
		for _, child := range s.repair(e.lines[1:], depth+1) {
			nested.Content = append(nested.Content, textNode(child.key), child.value)
		}
		return nested
	}
	s.note(e, "is not valid YAML: read as plain text; quote the value to mend it")
	return textNode(plainText(e.lines))
}

const noBreakSpace = "\u00a0"

// repairSpaces replaces the no-break spaces that text copied from a web page
// has in its indentation and after its keys. It returns the lines joined.
func (s *Skill) repairSpaces(lines []line) string {
	var joined strings.Builder
	for i, l := range lines {
		spaced := strings.ReplaceAll(l.text, noBreakSpace, " ")
		value := strings.TrimPrefix(strings.TrimLeft(spaced, " "), "- ")
		if _, afterKey, isKey := cutKey(value); isKey {
			value = strings.TrimLeft(afterKey, " ")
		}
		head := []rune(spaced[:len(spaced)-len(value)])
		if text := string(head) + string([]rune(l.text)[len(head):]); text != l.text {
			lines[i].text = text
			s.Repairs = append(s.Repairs, fmt.Sprintf("line %d has no-break spaces: read as spaces", l.number))
		}
		joined.WriteString(lines[i].text + "\n")
	}
	return joined.String()
}

func textNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: text}
}

// groupByKey starts a group at each key that is indented no further than the first.
func groupByKey(lines []line) [][]line {
	var groups [][]line
	start := -1
	for i, l := range lines {
		if start < 0 {
			if withoutComment(l.text) != "" && !strings.HasPrefix(strings.TrimSpace(l.text), "#") {
				start = i
			}
			continue
		}
		if _, _, isKey := cutKey(l.text); isKey && indentOf(l.text) <= indentOf(lines[start].text) {
			groups = append(groups, lines[start:i])
			start = i
		}
	}
	if start >= 0 {
		groups = append(groups, lines[start:])
	}
	return groups
}

// cutKey splits "key: value". A key that has a meaning here may also lack the
// space or have the full-width colon of a CJK keyboard.
func cutKey(text string) (key, value string, ok bool) {
	colon := strings.IndexAny(text, ":：")
	if colon < 0 {
		return "", "", false
	}
	key = strings.Trim(strings.TrimSpace(text[:colon]), `"'`)
	value, ascii := strings.CutPrefix(text[colon:], ":")
	if !ascii {
		value = strings.TrimPrefix(value, "：")
	}
	isWord := key != "" && !strings.ContainsFunc(key, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	})
	spaced := ascii && (value == "" || indentOf(value) > 0)
	return key, value, isWord && (spaced || knownKey(key) != "")
}

// dedent joins the lines of one entry as a document of its own.
func dedent(lines []line, expandTabs bool) string {
	var text strings.Builder
	base := indentOf(lines[0].text)
	for _, l := range lines {
		content := l.text[min(base, indentOf(l.text)):]
		if indent := indentOf(content); expandTabs {
			content = strings.ReplaceAll(content[:indent], "\t", "    ") + content[indent:]
		}
		text.WriteString(content)
		text.WriteByte('\n')
	}
	return text.String()
}

// plainText is an entry's value as its author sees it: the wrapped lines
// joined, without enclosing quotes.
func plainText(lines []line) string {
	_, inline, _ := cutKey(lines[0].text)
	inline = strings.TrimSpace(inline)
	content := withoutComment
	if strings.HasPrefix(inline, `"`) || strings.HasPrefix(inline, "'") {
		content = strings.TrimSpace
	}
	if len(inline) <= 2 && strings.Trim(inline, "|>+-") == "" {
		inline = ""
	}
	parts := []string{content(inline)}
	for _, l := range lines[1:] {
		if part := content(l.text); part != "" {
			parts = append(parts, part)
		}
	}
	text := strings.TrimSpace(strings.Join(parts, " "))
	if len(text) >= 2 && text[0] == text[len(text)-1] && (text[0] == '"' || text[0] == '\'') {
		return text[1 : len(text)-1]
	}
	return text
}

// withoutComment trims a line and cuts it at a # that stands alone. One that
// touches a word, as in "#4", is text.
func withoutComment(text string) string {
	for i := range len(text) {
		if text[i] == '#' && isBlankAt(text, i-1) && isBlankAt(text, i+1) {
			return strings.TrimSpace(text[:i])
		}
	}
	return strings.TrimSpace(text)
}

func isBlankAt(text string, i int) bool {
	return i < 0 || i >= len(text) || text[i] == ' ' || text[i] == '\t'
}
