//go:build unix

package bench

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skillconform/skillconform/library/skill"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func execute(t *testing.T, args ...string) (string, error) {
	var out bytes.Buffer
	command := Command()
	command.SetArgs(args)
	command.SetOut(&out)
	command.SetErr(&out)
	err := command.ExecuteContext(t.Context())
	return out.String(), err
}

func TestRetrievalCountsTheFirstTwoHeadings(t *testing.T) {
	dir := t.TempDir()
	hook := write(t, filepath.Join(dir, "hook"), `#!/bin/sh
read -r input
case $input in *thanks*) exit 0;; esac
printf '%s' '{"hookSpecificOutput":{"additionalContext":"### Skill: one  [local/one]\n### Skill: two  [local/two]\n### Skill: three  [local/three]"}}'
`)
	write(t, filepath.Join(dir, "b/SKILL.md"), "---\nname: two\n---\n")
	write(t, filepath.Join(dir, "c/SKILL.md"), "---\nname: three\n---\n")
	write(t, filepath.Join(dir, "queries.jsonl"), `{"query": "x", "relevant": ["b/SKILL.md"]}`+"\n"+`{"query": "y", "relevant": ["c/SKILL.md"]}`)
	write(t, filepath.Join(dir, "off-topic.txt"), "thanks\r\n\r\nhello\r\nthanks again\r\n")
	out, err := execute(t, "retrieval", dir, "--skillsearch", hook)
	for _, want := range []string{"first two | 1 of 2 (50.0%) | 1 of 1 (100.0%) | 0 of 1", "off-topic prompt | 1 of 3 (33.3%)"} {
		if err != nil || !strings.Contains(out, want) {
			t.Errorf("%v: %q is not in\n%s", err, want, out)
		}
	}
}

func TestAProgramThatServesNothingIsNotTimed(t *testing.T) {
	idle := write(t, filepath.Join(t.TempDir(), "idle"), "#!/bin/sh\n")
	if _, err := execute(t, "--sizes", "2", "--skillsearch", idle, "--floor", idle); err == nil || !strings.Contains(err.Error(), "lacks") {
		t.Errorf("got %v", err)
	}
}

func TestGeneratedSkillsAreValidAndOfRealSize(t *testing.T) {
	text := generated()
	var sizes []int
	for n := range 101 {
		content, _ := text(n, skillName(n))
		parsed, err := skill.Parse([]byte(content), "")
		if err != nil || parsed.Name != skillName(n) || len(parsed.Repairs) > 0 {
			t.Fatalf("%v: %+v", err, parsed)
		}
		sizes = append(sizes, len(content))
	}
	if slices.Sort(sizes); sizes[50] < 6000 || sizes[50] > 8500 {
		t.Errorf("the median size is %d", sizes[50])
	}
}

func TestCopiesOfARealSkillGetTheirOwnNames(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "a/SKILL.md"), "---\nname: a\ndescription: d\n---\nname: body\n")
	text, err := copied(dir)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := text(5, "skill-5"); got != "---\nname: skill-5\ndescription: d\n---\nname: body\n" {
		t.Errorf("got %q", got)
	}
}
