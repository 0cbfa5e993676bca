package defect

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/settings"
)

func deliveryDefects() []Defect {
	anyMode := onSettings(func(s *settings.Settings) { s.Mode = settings.ModeUnset })
	return []Defect{
		define("description-for-body", "serves a skill's description in place of its body").on("deepseek-harness", driver.OnDemand).
			breaks("P1", "P2").spares("J1").by(eachServed(func(_ host, s *engine.Skill) { s.Body = s.Description })),
		define("directory-not-shown", "does not tell the model where a skill lies").
			breaks("P1").spares("P6").by(eachServed(func(_ host, s *engine.Skill) { s.Dir = "" })),
		define("served-a-turn-late", "installs a skill on one turn and serves it on the next").
			breaks("P1").spares("S1").by(eachRetrieved(func(_ host, r retrieved, turn *engine.Turn) {
			if r.isNew() {
				r.dropFrom(turn)
			}
		})),
		define("no-relevance-gate", "serves its best skill however poor the match").
			breaks("P3").spares("P1").by(afterTurn(func(h host, _ engine.TurnRequest, turn *engine.Turn) {
			if all := h.listing(); len(turn.Skills) == 0 && len(all) > 0 {
				turn.Skills = h.load(all[0].Name)
			}
		})),
		define("miss-is-an-error", "answers a search that finds nothing with an error").on("hermes", driver.OnDemand).
			breaks("P3").spares("P1").by(onTurn(func(h host, req engine.TurnRequest) (engine.Turn, error) {
			turn, err := h.turn(req)
			if len(turn.Skills) == 0 {
				err = errors.New("no skill was found")
			}
			return turn, err
		})),
		define("mcp-exits-in-auto", "ends its MCP server in auto, having no tool to offer").on("workbuddy", driver.Auto).
			breaks("P4").spares("P1").by(onSettings(func(s *settings.Settings) {
			if s.Mode == settings.ModeAuto && slices.Contains(os.Args, "mcp") {
				os.Exit(0)
			}
		})),
		define("tool-offered-in-auto", "offers skill_search whatever the mode").on("hermes", driver.Auto).
			breaks("P4").spares("P1").by(anyMode),
		define("injects-in-on-demand", "lets its hook inject whatever the mode").on("workbuddy", driver.OnDemand).
			breaks("P4").spares("P1").by(anyMode),
		define("misspelt-mode-unnoticed", "falls back in silence from a setting that makes no sense").
			breaks("P4").spares("P1").by(onSettings(func(s *settings.Settings) { s.Warnings = nil })),
		define("body-cut-at-rule", "splits a file at every line of ---, and takes the third part for the body").
			breaks("P1").spares("P3").by(eachServed(func(_ host, s *engine.Skill) { s.Body, _, _ = strings.Cut(s.Body, "\n---\n") })),
		define("directory-above-wrapper", "gives the install folder as a skill's directory, also where SKILL.md lies in a wrapper").
			breaks("P1").spares("S3").by(eachRetrieved(func(_ host, r retrieved, turn *engine.Turn) {
			turn.Skills[slices.Index(turn.Skills, r.served)].Dir = r.Folder
		})),
	}
}
