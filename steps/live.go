package steps

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// liveTopK leaves room for the one skill beside the near misses that a live hub returns.
const liveTopK = 4

func (w *world) live() bool { return w.box.Catalogs.LiveHub != "" }

// adopt makes a fixture stand for what a host installed from a live hub. The file's own name and text are the evidence.
func (w *world) adopt(skill *fixture.Skill, installs []contract.Install) error {
	var files []contract.SkillText
	for _, install := range installs {
		text := sandbox.ReadFile(filepath.Join(install.Dir, contract.SkillFile))
		if text == "" {
			return outcome.Fail("SKILL.md beside the marker", w.sharedListing(), "an install has no SKILL.md")
		}
		if file, err := contract.ParseSkill([]byte(text)); err == nil && file.Value("name") != "" {
			files = append(files, file)
		}
	}
	// The shortest is the likeliest to fit any channel.
	slices.SortStableFunc(files, func(a, b contract.SkillText) int { return len(a.Body) - len(b.Body) })
	for _, file := range files {
		prompt := cmp.Or(file.Value("description"), skill.Prompt)
		others := prompt
		for _, other := range files {
			if other.Body != file.Body {
				others += other.Body
			}
		}
		if line := tellingLine(file.Body, others); line != "" {
			skill.Name, skill.Prompt, skill.Canary = strings.TrimSpace(file.Value("name")), prompt, line
			return nil
		}
	}
	return outcome.Inconclusive("no skill that the live hub gave has a name and a line of text to know it by")
}

// tellingLine stands in for a canary in a body that the kit did not write. It
// occurs once, not in others, and holds no path, which a host might rewrite.
func tellingLine(body, others string) string {
	const longEnough = 16
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if len(line) >= longEnough && !strings.ContainsAny(line, "/{$#") && strings.Count(body, line) == 1 && !strings.Contains(others, line) {
			return line
		}
	}
	return ""
}
