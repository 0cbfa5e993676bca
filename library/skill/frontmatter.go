package skill

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"
)

// line is one line of the frontmatter.
type line struct {
	text   string
	span   Span
	number int
}

// entry is one key with its value and the lines that hold both.
type entry struct {
	key   string
	value *yaml.Node
	lines []line
}

func (s *Skill) readFrontmatter() ([]entry, error) {
	lines := s.Source.frontmatterLines()
	var entries []entry
	text := s.Frontmatter()
	if strings.Contains(text, noBreakSpace) {
		text = s.repairSpaces(lines)
	}
	if root := parseMapping(text); root != nil && !hasForeignBreak(text) {
		s.Source.Flow = root.Style&yaml.FlowStyle != 0
		entries = locate(root, lines, s.Source.Flow)
	} else if heading, found := findBody(lines); root == nil && found {
		return nil, fmt.Errorf("line %d looks like the start of the body: %w", heading.number, ErrUnclosed)
	} else {
		entries = s.repair(lines, 0)
	}
	seen := make(map[string]bool, len(entries))
	for _, e := range entries {
		if seen[e.key] {
			s.note(e, "is repeated: the last value counts")
		}
		seen[e.key] = true
	}
	s.Source.Fields = make([]Field, len(entries))
	for i := range entries {
		e := &entries[i]
		// "When_to_use" stands for whenToUse unless the file has that key too.
		if known := knownKey(e.key); known != "" && !seen[known] {
			e.key = known
		}
		span := Span{e.lines[0].span.Start, e.lines[len(e.lines)-1].span.End}
		s.Source.Fields[i] = Field{Key: e.key, Span: span, Line: e.lines[0].number}
	}
	return entries, nil
}

// findBody looks for a heading with prose below it. Where that is, the closing
// fence is missing and a rule in the body was taken for it.
func findBody(lines []line) (heading line, found bool) {
	for i, l := range lines {
		_, _, isKey := cutKey(l.text)
		switch {
		case strings.TrimSpace(l.text) == "" || indentOf(l.text) > 0:
		case isKey:
			heading = line{}
		case l.text[0] == '#':
			if heading.number == 0 && i > 0 {
				heading = l
			}
		case heading.number > 0 && l.text[0] != '-':
			return heading, true
		}
	}
	return line{}, false
}

func (s *Skill) note(e entry, what string) {
	s.Repairs = append(s.Repairs, fmt.Sprintf("line %d: %q %s", e.lines[0].number, e.key, what))
}

func (s Source) frontmatterLines() []line {
	number := strings.Count(withLF(s.Text[:s.Frontmatter.Start]), "\n")
	lines := make([]line, 0, 8)
	for at := s.Frontmatter.Start; at < s.Frontmatter.End; {
		text, next := lineAt(s.Text, at)
		number++
		lines = append(lines, line{text, Span{at, next}, number})
		at = next
	}
	return lines
}

// hasForeignBreak reports characters at which the YAML reader ends a line and
// no editor does, so that its line numbers would not be ours.
func hasForeignBreak(text string) bool {
	return strings.Contains(text, "\u0085") || strings.Contains(text, "\u2028") || strings.Contains(text, "\u2029")
}

// parseMapping returns nil unless text is a mapping in strict YAML.
func parseMapping(text string) *yaml.Node {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) != 1 || document.Content[0].Kind != yaml.MappingNode {
		return nil
	}
	return document.Content[0]
}

func locate(root *yaml.Node, lines []line, flow bool) []entry {
	entries := make([]entry, 0, len(root.Content)/2)
	for i := 0; i+1 < len(root.Content); i += 2 {
		first, end := min(root.Content[i].Line, len(lines))-1, len(lines)
		if i+2 < len(root.Content) && !flow {
			end = max(min(root.Content[i+2].Line-1, end), first+1)
		}
		entries = append(entries, entry{root.Content[i].Value, root.Content[i+1], withoutTrailer(lines[first:end])})
	}
	return entries
}

// withoutTrailer drops the blank lines and comments that follow a value. An
// indented comment stays, since it may be a line of a block scalar.
func withoutTrailer(lines []line) []line {
	for len(lines) > 1 {
		last := lines[len(lines)-1].text
		content := strings.TrimSpace(last)
		if content != "" && (content[0] != '#' || indentOf(last) > indentOf(lines[0].text)) {
			break
		}
		lines = lines[:len(lines)-1]
	}
	return lines
}
