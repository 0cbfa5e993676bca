package skill_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/skillconform/skillconform/library/skill"
)

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		clean, "\xff\xfe-\x00-\x00-\x00\n\x00", "---\n---", "no frontmatter", "---\n\u00a0a:\u00a0b\n---",
		"---\r\nname: a: b\r\n  c\r\nhint: [a] [b]\r\n---\r\n",
		"---\nmetadata: &a\n  requires: *a\n  openclaw:\n\t\tx: @\n---\n",
		"---\n{name: a,\n description: b #4\n}\n...\n",
		"---\n? [a]\n: b\nname: \"x\u2028y\"\n---\n",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := skill.Parse(data, "folder")
		if err != nil {
			return
		}
		if s.Name == "" || strings.ContainsFunc(s.Name, unicode.IsControl) || !utf8.ValidString(s.Name+s.Description+s.Body) {
			t.Errorf("name %q, description %q", s.Name, s.Description)
		}
		for _, field := range s.Source.Fields {
			if span := field.Span; span.Start < s.Source.Frontmatter.Start || span.End > s.Source.Frontmatter.End || span.Start >= span.End {
				t.Errorf("%+v lies outside the frontmatter %+v", field, s.Source.Frontmatter)
			}
		}
	})
}
