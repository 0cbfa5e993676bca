package defect

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/guide"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/skill"
)

func seedingDefects() []Defect {
	return []Defect{
		define("seed-without-marker", "copies its guide into skills/ like a user would").
			breaks("G1").spares("G4").by(onSeed(func(h host, file []byte) (engine.Change, error) {
			change, err := h.sound.Seed(h.ctx, file)
			if err == nil {
				remove(filepath.Join(change.Dir, install.MarkerName))
			}
			return change, err
		})),
		define("guide-reformatted", "plants its guide through a formatter").
			breaks("G1").spares("G3").by(plants(replacing(`\n\z`, ""))),
		define("guide-hidden-from-model", "plants its guide as a command for the user alone").
			breaks("G3").spares("G2").by(plants(replacing(`\A---\n`, "---\ndisable-model-invocation: true\n"))),
		define("seed-adds-a-copy", "plants its guide under a new slug when one is there").
			breaks("G2").spares("G1").by(whenSeeded(func(h host) {
			offer := install.Offer{Source: install.SourceSeed, Slug: fmt.Sprint("guide-", os.Getpid())}
			_, _ = h.store().Install(h.ctx, offer, install.FromFiles(map[string][]byte{skill.FileName: []byte(guide.Text)}), false)
		})),
		define("seed-never-refreshes", "leaves any guide that is there").
			breaks("G2").spares("G1").by(whenSeeded(func(host) {})),
		define("track-ignored", "lets memories take every slot").
			breaks("G4").spares("G3").by(afterTurn(func(h host, _ engine.TurnRequest, turn *engine.Turn) {
			memories := where(h.listing(), func(e engine.Entry) bool { return isMemory(e.Path) })
			if served := where(turn.Skills, func(s engine.Skill) bool { return isMemory(s.Path) }); len(served) > 0 && len(memories) >= h.TopK {
				turn.Skills = served
			}
		})),
		define("seed-clears-its-source", "removes every seed before it plants its own").
			breaks("G2").spares("G1").by(onSeed(func(h host, file []byte) (engine.Change, error) {
			for _, in := range where(h.installs(), func(in install.Installed) bool { return in.Source == install.SourceSeed }) {
				remove(in.Folder)
			}
			return h.sound.Seed(h.ctx, file)
		})),
	}
}

func isMemory(path string) bool {
	parsed, err := skill.Load(path)
	return err == nil && parsed.Track != skill.TrackSkill
}

func plants(change func(text string) string) mistake {
	return onSeed(func(h host, _ []byte) (engine.Change, error) { return h.sound.Seed(h.ctx, []byte(change(guide.Text))) })
}

func whenSeeded(instead func(host)) mistake {
	return onSeed(func(h host, file []byte) (engine.Change, error) {
		if !slices.ContainsFunc(h.installs(), func(in install.Installed) bool { return in.Source == install.SourceSeed }) {
			return h.sound.Seed(h.ctx, file)
		}
		instead(h)
		return engine.Change{Outcome: engine.OutcomeUnchanged}, nil
	})
}
