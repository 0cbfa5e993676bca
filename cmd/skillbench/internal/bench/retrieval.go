//go:build unix

package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/skill"
)

// counted is how many headings of a turn count: the default TOP_K.
const counted = 2

type labelledPrompt struct {
	Query    string   `json:"query"`
	Relevant []string `json:"relevant"`
}

// score counts prompts by the parity of their line, so that one half can be
// tuned on and the other judged by.
type score struct{ hits, prompts [2]int }

func (s *score) add(line int, hit bool) {
	s.prompts[line%2]++
	if hit {
		s.hits[line%2]++
	}
}

func (s *score) addTo(t *table, label string) {
	for _, part := range [][2]int{{s.hits[0] + s.hits[1], s.prompts[0] + s.prompts[1]}, {s.hits[0], s.prompts[0]}, {s.hits[1], s.prompts[1]}} {
		t.add(label, fmt.Sprintf("%d of %d (%.1f%%)", part[0], part[1], 100*float64(part[0])/float64(max(1, part[1]))))
	}
}

func scoreRetrieval(ctx context.Context, skillsearch, dir string, listMisses bool, out io.Writer) error {
	box, err := newSandbox(skillsearch)
	if err != nil {
		return err
	}
	defer box.remove()
	if box.library, err = filepath.Abs(dir); err != nil {
		return err
	}
	prompts, err := readLabelled(box.library)
	if err != nil {
		return err
	}
	offTopic, err := readLines(filepath.Join(dir, "off-topic.txt"))
	if err != nil {
		return err
	}
	var results table
	var misses []string
	for _, set := range []struct {
		label   string
		prompts []labelledPrompt
	}{{"A right skill among the first two", prompts}, {"Any skill for an off-topic prompt", unlabelled(offTopic)}} {
		var total score
		for line, prompt := range set.prompts {
			output, _, err := box.run(ctx, hookInput(prompt.Query), "", skillsearch, "hook")
			if err != nil {
				return err
			}
			served, err := servedNames(output)
			if err != nil {
				return err
			}
			isOffTopic := len(prompt.Relevant) == 0
			hit := slices.ContainsFunc(served, func(name string) bool { return isOffTopic || slices.Contains(prompt.Relevant, name) })
			total.add(line, hit)
			if hit == isOffTopic {
				misses = append(misses, fmt.Sprintf("- %.80q: want %v, got %v", prompt.Query, prompt.Relevant, served))
			}
		}
		total.addTo(&results, set.label)
	}
	results.write(out, "Through the hook", []string{"All", "Odd lines", "Even lines"})
	if listMisses {
		fmt.Fprintf(out, "\n%s\n", strings.Join(misses, "\n"))
	}
	return nil
}

func unlabelled(lines []string) []labelledPrompt {
	prompts := make([]labelledPrompt, len(lines))
	for i, line := range lines {
		prompts[i].Query = line
	}
	return prompts
}

// readLabelled replaces each relevant path by the name that its heading would have.
func readLabelled(dir string) ([]labelledPrompt, error) {
	path := filepath.Join(dir, "queries.jsonl")
	lines, err := readLines(path)
	if err != nil {
		return nil, err
	}
	prompts := make([]labelledPrompt, len(lines))
	for i, line := range lines {
		prompt := &prompts[i]
		if err := json.Unmarshal([]byte(line), prompt); err != nil || prompt.Query == "" || len(prompt.Relevant) == 0 {
			return nil, fmt.Errorf(`%s: prompt %d is not of the form {"query": "…", "relevant": ["…/SKILL.md"]}`, path, i+1)
		}
		for j, relevant := range prompt.Relevant {
			loaded, err := skill.Load(filepath.Join(dir, relevant))
			if err != nil {
				return nil, fmt.Errorf("%s: prompt %d: %w", path, i+1, err)
			}
			prompt.Relevant[j] = loaded.Name
		}
	}
	return prompts, nil
}

func readLines(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; `skillbench retrieval --help` says what the folder holds", err)
	}
	var lines []string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

var headingLine = regexp.MustCompile(`(?m)^` + heading + `(.*?)  \[`)

// servedNames returns the names in the first headings of a hook's output.
func servedNames(output string) ([]string, error) {
	var answer struct {
		Specific struct {
			Context string `json:"additionalContext"`
		} `json:"hookSpecificOutput"`
	}
	if strings.TrimSpace(output) == "" {
		return nil, nil
	}
	if err := json.Unmarshal([]byte(output), &answer); err != nil {
		return nil, fmt.Errorf("the hook printed no JSON: %w", err)
	}
	var names []string
	for _, match := range headingLine.FindAllStringSubmatch(answer.Specific.Context, counted) {
		names = append(names, match[1])
	}
	return names, nil
}
