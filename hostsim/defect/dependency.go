package defect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/skill"
)

func dependencyDefects() []Defect {
	return []Defect{
		define("dependencies-last", "serves a skill before what it requires").
			breaks("D2").spares("D3").by(afterTurn(func(_ host, _ engine.TurnRequest, turn *engine.Turn) { slices.Reverse(turn.Skills) })),
		define("dependencies-count-as-hits", "cuts a skill's dependencies to TOP_K").
			breaks("D2").spares("D5").by(afterTurn(func(h host, _ engine.TurnRequest, turn *engine.Turn) {
			turn.Skills = turn.Skills[max(0, len(turn.Skills)-h.TopK):]
		})),
		define("broken-chain-unexplained", "refuses a cycle or a missing dependency in silence").
			breaks("D3").spares("D2").by(afterTurn(func(_ host, _ engine.TurnRequest, turn *engine.Turn) { turn.Notices = nil })),
		define("broken-chain-loaded", "loads as much of a broken chain as it finds").
			breaks("D3").spares("D2").by(afterTurn(loadsRefused)),
		define("broken-chain-only-noted", "shows a broken chain, and serves the skill without what it requires").
			breaks("D3").spares("D2").by(afterTurn(func(h host, req engine.TurnRequest, turn *engine.Turn) {
			if refused := h.refused(req, turn); refused != nil {
				turn.Skills = append(turn.Skills, engine.Skill{Name: refused.Name, ID: "local/" + refused.Name, Body: refused.Body})
			}
		})),
		define("broken-chain-poisons-host", "serves nothing more once it has met a broken chain").
			breaks("D3").spares("D2").by(poisonedByChain()),
		define("dependency-sent-every-time", "keeps no record of what a session was sent").
			breaks("D4").spares("D2").by(eachServed(func(_ host, s *engine.Skill) { s.AlreadySent = false })),
		define("sessions-share-memory", "keeps one record of what was sent, for all sessions").
			breaks("D4").spares("D2").by(sharesMemory()),
		define("sent-before-refusal", "counts a dependency as sent while it still resolves the chain").
			breaks("D4").spares("D3").by(afterTurn(remembersRefused)),
		define("requires-key-assumed", "skips a skill whose metadata has no requires").
			breaks("D5").spares("D2").by(cannotRead(func(text string) bool {
			return strings.Contains(text, "\nmetadata:") && !strings.Contains(text, "requires:")
		})),
		define("programs-taken-for-skills", "loads what requires.bins names as skills").
			breaks("D5").spares("D2").by(afterTurn(loadsPrograms)),
		define("requires-map-ignored", "reads requires only where it is a list").
			breaks("D5").spares("D2").by(afterTurn(func(_ host, _ engine.TurnRequest, turn *engine.Turn) {
			if slices.ContainsFunc(turn.Skills, func(s engine.Skill) bool { return strings.Contains(read(s.Path), "skills:") }) {
				turn.Skills = slices.DeleteFunc(turn.Skills, func(s engine.Skill) bool { return s.Dependency })
			}
		})),
	}
}

func poisonedByChain() mistake {
	poisoned := false
	return givesUpWhen(func(_ host, turn engine.Turn) bool {
		poisoned = poisoned || len(turn.Notices) > 0
		return poisoned
	})
}

func sharesMemory() mistake {
	sent := map[string]bool{}
	return eachServed(func(_ host, s *engine.Skill) {
		s.AlreadySent, sent[s.Path] = s.Dependency && sent[s.Path], true
	})
}

// refused is the skill that a turn did not serve because of its chain, or nil.
func (h host) refused(req engine.TurnRequest, turn *engine.Turn) *skill.Skill {
	if matches, _, _ := h.sound.Search(h.ctx, req.Prompt, 1); len(matches) > 0 && len(turn.Notices) > 0 {
		parsed, _ := skill.Load(matches[0].Path)
		return parsed
	}
	return nil
}

func remembersRefused(h host, req engine.TurnRequest, turn *engine.Turn) {
	if refused := h.refused(req, turn); refused != nil {
		for _, name := range refused.Requires {
			_ = h.sound.Remember(req.Session, h.load(name))
		}
	}
}

func loadsRefused(h host, req engine.TurnRequest, turn *engine.Turn) {
	if refused := h.refused(req, turn); refused != nil {
		for _, e := range where(h.listing(), func(e engine.Entry) bool { return e.Name == refused.Name || slices.Contains(refused.Requires, e.Name) }) {
			turn.Skills = append(turn.Skills, engine.Skill{Name: e.Name, ID: e.ID, Body: read(e.Path)})
		}
	}
}

func loadsPrograms(h host, _ engine.TurnRequest, turn *engine.Turn) {
	for _, served := range turn.Skills {
		if bins := regexp.MustCompile(`bins: \[(.*?)\]`).FindStringSubmatch(read(served.Path)); bins != nil {
			for name := range strings.SplitSeq(bins[1], ",") {
				turn.Skills = append(h.load(strings.TrimSpace(name)), turn.Skills...)
			}
		}
	}
}
