package render

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
)

// NoLimit lets Turn give every body.
const NoLimit = 0

const (
	directoryLabel = "**Skill directory**"
	fileLabel      = "**Skill file**"
	levelLabel     = "**Skill level**"
	separator      = "\n\n"

	// The Agent Skills format allows no longer description.
	descriptionLimit = 1024
	noticeLimit      = 2000
)

// Turn is the text that a model gets, and the skills whose bodies are in it.
// Under a limit, measured by Size, a body is given whole or not at all.
func Turn(turn engine.Turn, limit int) (text string, sent []engine.Skill) {
	room := budget{limited: limit != NoLimit, left: limit - Size(omitted(len(turn.Skills))+separator)}
	var notices []string
	for _, notice := range turn.Notices {
		if notice = "Note: " + Summary(notice, noticeLimit); room.take(paragraphs{notice}, nil) {
			notices = append(notices, notice)
		}
	}

	// Each skill is named before any gets its body, and what was asked for goes before what it requires.
	order := askedFirst(turn.Skills)
	sections, missing := make([]paragraphs, len(turn.Skills)), 0
	for _, i := range order {
		if short := pointer(turn.Skills[i]); room.take(short, nil) {
			sections[i] = short
		} else {
			missing++
		}
	}
	for _, i := range order {
		skill := turn.Skills[i]
		if sections[i] == nil || skill.AlreadySent {
			continue
		}
		if whole := section(skill); room.take(whole, sections[i]) {
			sections[i] = whole
			sent = append(sent, skill)
		}
	}

	parts := slices.Concat(notices, slices.Concat(sections...))
	if missing > 0 {
		parts = append(parts, omitted(missing))
	}
	return strings.Join(parts, separator), sent
}

// paragraphs are joined only at the end, since a body is large.
type paragraphs []string

func (p paragraphs) size() (size int) {
	for _, text := range p {
		size += Size(text) + Size(separator)
	}
	return size
}

func askedFirst(skills []engine.Skill) []int {
	var asked, required []int
	for i, skill := range skills {
		if skill.Dependency {
			required = append(required, i)
		} else {
			asked = append(asked, i)
		}
	}
	return append(asked, required...)
}

func omitted(count int) string {
	return fmt.Sprintf("Note: %d more skills did not fit here.", count)
}

func section(skill engine.Skill) paragraphs {
	flat := !strings.EqualFold(filepath.Base(skill.Path), "SKILL.md")
	body := strings.TrimRight(strings.TrimLeft(Block(skill.Body), "\n"), " \t\n")
	if body == "" {
		body = Line(skill.Description)
	}
	return paragraphs{header(skill, flat), body}
}

// pointer stands for a skill whose body is left out.
func pointer(skill engine.Skill) paragraphs {
	if skill.AlreadySent {
		return paragraphs{header(skill, true), "Its instructions were given earlier in this session."}
	}
	return paragraphs{
		header(skill, true), Summary(skill.Description, descriptionLimit),
		"Its instructions are too long to give here. Read the skill file before using it.",
	}
}

func header(skill engine.Skill, withFile bool) string {
	text := "### Skill: " + Line(skill.Name) + "  [" + Line(skill.ID) + "]"
	if skill.Dir != "" {
		text += "\n" + directoryLabel + ": " + code(skill.Dir)
	}
	if withFile && skill.Path != "" {
		text += "\n" + fileLabel + ": " + code(skill.Path)
	}
	if skill.Level != "" {
		text += "\n" + levelLabel + ": " + string(skill.Level)
	}
	return text
}

type budget struct {
	limited bool
	left    int
}

// take makes room for text in place of what it replaces, if it can.
func (b *budget) take(text, replaced paragraphs) bool {
	if !b.limited {
		return true
	}
	cost := text.size() - replaced.size()
	if cost > b.left {
		return false
	}
	b.left -= cost
	return true
}

// Size is the length of rendered text by the strictest count that an agent uses: UTF-16 units, once it is in a JSON string.
func Size(text string) int {
	size := 0
	for _, r := range text {
		size++
		if r > 0xFFFF || r == '\n' || r == '\t' || r == '"' || r == '\\' {
			size++
		}
	}
	return size
}
