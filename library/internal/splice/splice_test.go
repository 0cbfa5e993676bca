package splice_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
	"github.com/skillconform/skillconform/library/internal/splice"
	"github.com/skillconform/skillconform/library/skill"
)

func TestDisableThenEnableGivesTheSameBytes(t *testing.T) {
	const plain = "---\nname: a\ndescription: Does 🚀 things\n\n# why\nx: [1,  2]\n---\nBody\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for name, file := range map[string]string{
		"plain": plain, "UTF-16": utf16,
		"mark and CRLF":     "\ufeff" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"block scalar last": "---\nname: a\ndescription: |+\n  text\n\n---",
		"not strict YAML":   "\n---  \nname: a\ndescription: Use when: asked\n---\nBody",
		"indented":          "---\n  name: a\n  description: b\n---\nBody",
		"empty frontmatter": "---\n---\nBody",
		"no frontmatter":    "# Title\n\nBody\n",
	} {
		off, err := splice.Apply([]byte(file), splice.Changes{ModelInvocable: new(false)})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if parsed, err := skill.Parse(off, "a"); err != nil || parsed.ModelInvocable {
			t.Errorf("%s: not disabled: %q, %v", name, off, err)
		}
		if on, err := splice.Apply(off, splice.Changes{ModelInvocable: new(true)}); err != nil || string(on) != file {
			t.Errorf("%s: got %q, %v", name, on, err)
		}
	}
}

func TestAnEditTouchesOnlyItsOwnBytes(t *testing.T) {
	describe := splice.Changes{Description: new("new")}
	for _, c := range []struct {
		before  string
		changes splice.Changes
		after   string
	}{
		{"description: 'old #1'  # why\nz: 1\n", describe, "description: new  # why\nz: 1\n"},
		{"description: >\n  old\n  # text\n\n# about z\nz: 1\n", describe, "description: new\n\n# about z\nz: 1\n"},
		{"description: fixes #4\n", describe, "description: new\n"},
		{"description: \"new\"\n", describe, "description: \"new\"\n"},
		{"when_to_use: old\n", splice.Changes{WhenToUse: new("a: b")}, "when_to_use: \"a: b\"\n"},
		{"whenToUse: old\nz: 1\n", splice.Changes{WhenToUse: new("")}, "z: 1\n"},
		{"user-invocable: no # for now\n", splice.Changes{UserInvocable: new(true)}, "user-invocable: true # for now\n"},
		{"user-invocable: false\nz: 1\nuser-invocable: false\n", splice.Changes{UserInvocable: new(true)}, "z: 1\n"},
	} {
		got, err := splice.Apply([]byte("---\nname: a\n"+c.before+"---\nBody"), c.changes)
		if want := "---\nname: a\n" + c.after + "---\nBody"; err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v; want %q", c.before, got, err, want)
		}
	}
}

func TestANewBodyTakesTheFilesLineEnds(t *testing.T) {
	got, err := splice.Apply([]byte("---\r\nname: a\r\n---"), splice.Changes{Body: new("one\ntwo")})
	if want := "---\r\nname: a\r\n---\r\n\r\none\r\ntwo\r\n"; err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestEditsThatCannotBeMadeCleanlyAreRefused(t *testing.T) {
	for _, c := range []struct {
		file, text string
		want       error
	}{
		{"---\n{name: a, description: b}\n---\n", "c", splice.ErrUnsuitable},
		{"---\nname: a\n---\n", "caf\xe9", splice.ErrNotText},
		{"---\nname: a\n---\n", strings.Repeat("x", skill.MaxFrontmatterSize), skill.ErrFrontmatterTooLarge},
	} {
		if _, err := splice.Apply([]byte(c.file), splice.Changes{Description: &c.text}); !errors.Is(err, c.want) {
			t.Errorf("%q: got %v, want %v", c.file, err, c.want)
		} else if strings.Contains(err.Error(), "braces") != strings.Contains(c.file, "{") {
			t.Errorf("%q: %q names the wrong cause", c.file, err)
		}
	}
}

func TestAnyDescriptionReadsBackInStrictYAML(t *testing.T) {
	disktest.SeedProperties(t, 2000)
	awkward := rapid.StringOf(rapid.RuneFrom([]rune("a1 :#-'\"\\\n\t[]{}&*!|>%@`~🚀\u0085\u00a0\u3000\u2028\ufeff")))
	rapid.Check(t, func(t *rapid.T) {
		description := rapid.OneOf(rapid.String(), awkward).Filter(func(s string) bool { return strings.TrimSpace(s) != "" }).Draw(t, "description")
		file, err := splice.New("0451", splice.Changes{Description: &description, Body: new("Body")})
		if err != nil {
			t.Fatal(err)
		}
		var strict map[string]string
		if err := yaml.Unmarshal(file, &strict); err != nil || strict["description"] != description || strict["name"] != "0451" {
			t.Fatalf("%q reads as %q, %v", file, strict, err)
		}
	})
}
