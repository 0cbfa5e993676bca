package skill_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/skillconform/skillconform/library/skill"
)

const clean = "---\nname: café-menu\ndescription: Plan the 菜单 for a week.\n---\n# Menu\n\nStart with soup.\n"

func parse(t *testing.T, text string) *skill.Skill {
	t.Helper()
	s, err := skill.Parse([]byte(text), "folder")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func withKeys(t *testing.T, frontmatter string) *skill.Skill {
	t.Helper()
	return parse(t, "---\n"+frontmatter+"\n---\nBody.\n")
}

func utf16(t *testing.T, order unicode.Endianness) string {
	t.Helper()
	text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestEveryWayOfSavingGivesTheSameSkill(t *testing.T) {
	for name, text := range map[string]string{
		"clean":                clean,
		"byte-order mark":      "\ufeff" + clean,
		"UTF-16 LE":            utf16(t, unicode.LittleEndian),
		"UTF-16 BE":            utf16(t, unicode.BigEndian),
		"CRLF":                 strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                   strings.ReplaceAll(clean, "\n", "\r"),
		"blanks after a fence": strings.ReplaceAll(clean, "---\n", "--- \t\n"),
		"comment on a fence":   strings.ReplaceAll(clean, "---\n", "--- # keys\n"),
		"long fences":          strings.ReplaceAll(clean, "---\n", "-----\n"),
		"blank lines first":    "\n  \n" + clean,
		"licence header":       "<!-- MIT\nlicence -->\n" + clean,
		"no final newline":     strings.TrimSpace(clean),
		"capital keys":         strings.NewReplacer("name:", "Name:", "description:", "Description:").Replace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			s := parse(t, text)
			if s.Name != "café-menu" || s.Description != "Plan the 菜单 for a week." || s.Body != "# Menu\n\nStart with soup." || len(s.Repairs) > 0 {
				t.Errorf("got %q, %q, %q, repairs %q", s.Name, s.Description, s.Body, s.Repairs)
			}
		})
	}
}

func TestDescriptions(t *testing.T) {
	for _, c := range []struct {
		keys, want string
		repaired   bool
	}{
		{`description: "Say \"hi\": twice # always"`, `Say "hi": twice # always`, false},
		{"description: 'It''s fine'", "It's fine", false},
		{"description: >\n  one\n  two", "one two\n", false},
		{"description: |-\n  one\n  ---\n  # two", "one\n---\n# two", false},
		{"description: one\n  two", "one two", false},
		{"description: one # a comment", "one", false},
		{"description: For C# code", "For C# code", false},
		{"description: 1.10", "1.10", false},
		{"other: &text shared\ndescription: *text", "shared", false},
		{"description: Fix issue #4 today", "Fix issue #4 today", true},
		{"description: Fix issue #4\n  and #5 # a comment", "Fix issue #4 and #5", true},
		{"description: #4 comes first", "#4 comes first", true},
		{"description: Use when: asked", "Use when: asked", true},
		{"description: one\n  Use when: asked", "one Use when: asked", true},
		{"description:\n  Use when: asked", "Use when: asked", true},
		{"description: one\nunindented two", "one unindented two", true},
		{"description: @Observable state", "@Observable state", true},
		{"description: `jq` recipes", "`jq` recipes", true},
		{"description: *Bold* claims", "*Bold* claims", true},
		{"description: !important notes", "!important notes", true},
		{"description: [draft]", "[draft]", true},
		{`description: "Say "hi" twice"`, `Say "hi" twice`, true},
		{`description: "Open C:\Users\me"`, `Open C:\Users\me`, true},
		{"description:no space", "no space", true},
		{"description:\u00a0one\u00a0two", "one\u00a0two", true},
		{"description：全角", "全角", true},
		{"description: >\n\ttabbed\n\tlines", "tabbed lines\n", true},
		{"description: first\ndescription: last", "last", true},
		{"hint: [a] [b]\ndescription: >-\n  still\n  folded", "still folded", true},
		{"license: MIT", "Body.", true},
	} {
		t.Run(c.keys, func(t *testing.T) {
			s := withKeys(t, "name: n\n"+c.keys)
			if s.Name != "n" || s.Description != c.want || len(s.Repairs) > 0 != c.repaired {
				t.Errorf("got %q, %q with repairs %q; want %q, repaired %t", s.Name, s.Description, s.Repairs, c.want, c.repaired)
			}
		})
	}
}

func TestNames(t *testing.T) {
	for keys, want := range map[string]string{
		"name: 0451":                         "0451",
		"name: 2024-01-02":                   "2024-01-02",
		"name:":                              "folder",
		"tags: {a: [1, {b: c}]}":             "folder",
		"name: real\nName: other":            "real",
		"{name: flow, description: d}":       "flow",
		"  name: indented\n  description: d": "indented",
		`name: "a\n### Skill: b\e[2J"`:       "a ### Skill: b [2J",
	} {
		if got := withKeys(t, keys); got.Name != want || got.NameDeclared != (want != "folder") {
			t.Errorf("%q: got %q, declared %t; want %q", keys, got.Name, got.NameDeclared, want)
		}
	}
}

func TestAFileWithoutFrontmatterIsDescribedByItsFirstParagraph(t *testing.T) {
	s := parse(t, "# Title\n\nFirst line\nand second.\n\n---\n\nMore.\n")
	if s.Name != "folder" || s.Description != "First line and second." || s.Source.HasFrontmatter || !strings.HasPrefix(s.Body, "# Title") || len(s.Repairs) != 1 {
		t.Errorf("got %+v", s)
	}
}

func TestInvocationKeys(t *testing.T) {
	for keys, want := range map[string][2]bool{
		"name: n":                                   {true, true},
		"disable-model-invocation: true":            {false, true},
		`disable-model-invocation: "Yes"`:           {false, true},
		"disable_model_invocation: on":              {false, true},
		"disable-model-invocation: ture":            {false, true},
		"disable-model-invocation: false":           {true, true},
		"disable-model-invocation:":                 {true, true},
		"user-invocable: false # internal":          {true, false},
		"description: a: b\nuser-invocable: no":     {true, false},
		"user-invocable: false\nuser-invocable: on": {true, true},
	} {
		if s := withKeys(t, keys); [2]bool{s.ModelInvocable, s.UserInvocable} != want {
			t.Errorf("%q: model %t, user %t; want %v", keys, s.ModelInvocable, s.UserInvocable, want)
		}
	}
}

func TestMetadata(t *testing.T) {
	for metadata, want := range map[string][]string{
		"\n  requires: [b, a, b, 007]":                                        {"b", "a", "007"},
		"\n  requires:\n  - a\n  - {bin: x}":                                  {"a"},
		"\n  requires: a, b":                                                  {"a", "b"},
		"\n  requires: {bins: [jq], env: [KEY]}":                              nil,
		"\n  requires: {bins: [jq], skills: [a]}":                             {"a"},
		"\n  requires: [a]\n  openclaw:\n    requires:\n      skills: [b, a]": {"a", "b"},
		"\n  openclaw:\n    hint: [x] [y]\n    requires:\n      skills: [a]":  {"a"},
		"\n\trequires:\n\t\t- a":                                              {"a"},
		` '{"openclaw": {"requires": {"skills": ["a"]}}}'`:                    {"a"},
		" &loop {requires: *loop}":                                            nil,
		"\n\u00a0\u00a0requires:\n\u00a0\u00a0-\u00a0a":                       {"a"},
		" just text": nil,
	} {
		if s := withKeys(t, "metadata:"+metadata); !slices.Equal(s.Requires, want) || s.Track != skill.TrackSkill {
			t.Errorf("%q: requires %q on track %s; want %q", metadata, s.Requires, s.Track, want)
		}
	}
	if s := withKeys(t, "when_to_use: At night\nmetadata: {track: Memory}"); s.Track != skill.TrackMemory || s.WhenToUse != "At night" {
		t.Errorf("got track %s, when to use %q", s.Track, s.WhenToUse)
	}
}

func TestRefusals(t *testing.T) {
	for name, c := range map[string]struct {
		text    string
		want    error
		mention string
	}{
		"empty":                  {"\ufeff \r\n", skill.ErrEmpty, "empty"},
		"binary":                 {"\x89PNG\x00\x01", skill.ErrBinary, "UTF-8"},
		"Latin-1":                {"---\nname: n\ndescription: caf\xe9\n---\n", skill.ErrEncoding, "line 3"},
		"huge":                   {strings.Repeat("a", skill.MaxFileSize+1), skill.ErrTooLarge, "1 MiB"},
		"huge frontmatter":       {"---\nname: " + strings.Repeat("a", skill.MaxFrontmatterSize) + "\n---\n", skill.ErrFrontmatterTooLarge, "64 KiB"},
		"unclosed":               {"---\nname: n\nBody.\n", skill.ErrUnclosed, "---"},
		"unclosed before a rule": {"---\nname: n\n\n# Title\nSome prose.\n\n---\nMore.\n", skill.ErrUnclosed, "line 4"},
	} {
		if _, err := skill.Parse([]byte(c.text), "folder"); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.mention) {
			t.Errorf("%s: got %v; want %v, naming %q", name, err, c.want, c.mention)
		}
	}
}

func TestFieldsLocateWholeLines(t *testing.T) {
	for _, hint := range []string{"hint: strict\r\n", "hint: [a] [b]\r\n"} {
		want := []string{"name: 名前\r\n", "description: |\r\n  one\r\n\r\n  # two\r\n", hint}
		s := parse(t, "\ufeff\r\n---\r\n"+want[0]+"\r\n# about it\r\n"+want[1]+want[2]+"---\r\nBody")
		var got []string
		for _, field := range s.Source.Fields {
			got = append(got, s.Source.Text[field.Span.Start:field.Span.End])
		}
		if !slices.Equal(got, want) || s.Source.Fields[1].Line != 6 || s.Source.Text[s.Source.BodyStart:] != "Body" {
			t.Errorf("got %q at %+v", got, s.Source.Fields)
		}
	}
}
