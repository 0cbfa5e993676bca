package contract

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/docs"
)

func TestFolderNamesAreThoseOfTheSpecification(t *testing.T) {
	vectors := regexp.MustCompile("(?m)^\\| `(.+)` \\| (?:`(.+)`|\\(empty\\)) \\| `(.+__[0-9a-f]{8})` \\|$").FindAllStringSubmatch(docs.Spec, -1)
	if len(vectors) < 8 {
		t.Fatalf("found %d vectors", len(vectors))
	}
	for _, v := range vectors {
		if got := FolderName(v[1], v[2]); got != v[3] {
			t.Errorf("%s/%s: got %s, want %s", v[1], v[2], got, v[3])
		}
	}
}

func TestSections(t *testing.T) {
	var got []string
	for _, s := range Sections("Preamble\n### Skill: a [b] c  [local/a]\r\nbody ### Skill: not\n### Skill: bare\n### Skill: x  [hub/1] (user)\nend") {
		got = append(got, fmt.Sprintf("%s|%s|%t", s.Name, s.ID, s.FromDisk()))
	}
	if want := "a [b] c|local/a|true, bare||false, x|hub/1|false"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestCheckStyle(t *testing.T) {
	for file, want := range map[string]string{
		"{\n  \"a\": \"é<\\\\u0041\\u001b\"\n}\n": "<nil>",
		"{\n  \"a\": 1\n}":                        "does not end in one newline",
		"{\n    \"a\": 1\n}\n":                    "is not indented by two spaces",
		"{\r\n  \"a\": 1\r\n}\r\n":                "is not indented by two spaces",
		"{\n  \"a\": \"\\u003c\"\n}\n":            `has the escape \u003c`,
		"{\n  \"a\": \"\\u00e9\"\n}\n":            `has the escape \u00e9`,
		"{\n  \"a\": 1,\n}\n":                     "is not strict JSON",
	} {
		if got := fmt.Sprint(CheckStyle([]byte(file))); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}
