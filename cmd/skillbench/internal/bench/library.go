//go:build unix

package bench

import (
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/skillconform/skillconform/library/skill"
)

// promptCount is how many different prompts a benchmark takes turns with.
const promptCount = 16

// A source gives the text of the nth skill of a library, under the given name.
type source func(n int, name string) (string, error)

func skillName(n int) string { return fmt.Sprintf("skill-%d", n) }

// writeLibrary returns prompts that each match some skill.
func writeLibrary(dir string, size int, text source) ([]string, error) {
	var prompts []string
	for n := range size {
		content, err := text(n, skillName(n))
		if err == nil {
			err = writeSkill(filepath.Join(dir, skillName(n)), content)
		}
		if err != nil {
			return nil, err
		}
		if n%(size/promptCount+1) != 0 {
			continue
		}
		if parsed, err := skill.Parse([]byte(content), ""); err == nil && parsed.ModelInvocable {
			words := strings.Fields(parsed.Description)
			prompts = append(prompts, "Please help me with this: "+strings.Join(words[:min(len(words), 16)], " "))
		}
	}
	if len(prompts) == 0 {
		return nil, fmt.Errorf("none of the skills sampled from the %d can be served", size)
	}
	return prompts, nil
}

func writeSkill(dir, content string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, skill.FileName), []byte(content), 0o644)
}

// generated makes skills of the size and vocabulary of real ones: a median of
// 7 KB, and words whose frequencies follow Zipf's law.
func generated() source {
	random := rand.New(rand.NewPCG(1, 1))
	vocabulary := make([]string, 60_000)
	for i := range vocabulary {
		for range 2 + random.IntN(3) {
			vocabulary[i] += string([]byte{"bcdfghklmnprstvz"[random.IntN(16)], "aeiou"[random.IntN(5)]})
		}
	}
	zipf := rand.NewZipf(random, 1.3, 25, uint64(len(vocabulary)-1))
	words := func(count int) string {
		var text strings.Builder
		for range count {
			text.WriteString(" " + vocabulary[zipf.Uint64()])
		}
		return text.String()
	}
	return func(_ int, name string) (string, error) {
		var text strings.Builder
		fmt.Fprintf(&text, "---\nname: %s\ndescription:%s. Use when%s.\nlicense: MIT\n---\n", name, words(20), words(12))
		for size := int(7000 * math.Exp(0.7*random.NormFloat64())); text.Len() < size; {
			fmt.Fprintf(&text, "\n##%s\n\nThe%s, and then%s.\n- To%s\n- With%s\n", words(3), words(15), words(15), words(8), words(8))
		}
		return text.String(), nil
	}
}

var nameLine = regexp.MustCompile(`(?m)^name:.*$`)

// copied repeats the skill files below a directory. Each copy gets its own name, so that none is shadowed.
func copied(dir string) (source, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == skill.FileName {
			paths = append(paths, filepath.Join(dir, path))
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read the library %s: %w", dir, err)
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("there is no %s below %s", skill.FileName, dir)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
	return func(n int, name string) (string, error) {
		loaded, err := skill.Load(paths[n%len(paths)])
		if err != nil {
			return "", err
		}
		text, end := loaded.Source.Text, loaded.Source.BodyStart
		// What a skill requires has been renamed too, so it requires nothing.
		frontmatter := strings.ReplaceAll(text[:end], "requires:", "required:")
		return nameLine.ReplaceAllLiteralString(frontmatter, "name: "+name) + text[end:], nil
	}, nil
}
