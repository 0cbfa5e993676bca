package defect

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/skill"
)

func precedenceDefects() []Defect {
	return []Defect{
		define("last-definition-wins", "lets each root overwrite the names of those before it").
			breaks("L2").spares("L4").by(promotes(func(engine.Entry) bool { return true })),
		define("disabled-copy-passed-over", "drops disabled skills before it settles names").
			breaks("L2").spares("M7").by(promotes(func(winner engine.Entry) bool { return !winner.ModelInvocable })),
		define("same-names-merged", "serves every definition of a name as one skill").
			breaks("L2").spares("L4").by(eachServed(func(h host, s *engine.Skill) {
			for _, loser := range where(h.listing(), func(e engine.Entry) bool { return isShadowed(e) && e.Name == s.Name }) {
				s.Body += "\n" + read(loser.Path)
			}
		})),
		define("project-is-working-directory", "does not look upward for the project").
			breaks("L2").spares("L4").by(blindTo(func(h host, s engine.Skill) bool { return s.Level == engine.LevelProject && !inside(h.WorkDir, s.Path) })),
		define("broken-file-takes-name", "settles names by folder, before it reads any file").
			breaks("L2").spares("L4").by(blindTo(func(h host, s engine.Skill) bool {
			return slices.ContainsFunc(h.report(engine.ActionValidate).Problems, func(p engine.Problem) bool {
				return p.Severity == engine.SeverityError && filepath.Base(filepath.Dir(p.Path)) == s.Name
			})
		})),
		define("shadowed-copies-unreported", "forgets a copy that lost its name").
			breaks("L3", "M1").spares("M2").by(eachListing(func(entries []engine.Entry) []engine.Entry { return slices.DeleteFunc(entries, isShadowed) })),
		define("level-not-served", "does not tell the model a skill's level").
			breaks("L4").spares("L3").by(eachServed(func(_ host, s *engine.Skill) { s.Level = "" })),
		define("listing-not-grouped", "lists all skills under one title").
			breaks("L4").spares("L5").by(eachListed(func(e *engine.Entry) { e.Level = engine.LevelConfigured })),
		define("linked-roots-read-twice", "compares roots by their spelling").
			breaks("L5").spares("P6").by(servesTwice(func(h host, s engine.Skill) bool {
			return len(where(h.report(engine.ActionRoots).Roots, func(r engine.Root) bool { return sameFile(r.Dir, filepath.Dir(s.Dir)) })) > 1
		})),
		define("flat-files-ignored", "reads folders only").
			breaks("L5").spares("L4").by(blindTo(func(_ host, s engine.Skill) bool { return !strings.EqualFold(filepath.Base(s.Path), skill.FileName) })),
	}
}

func isShadowed(e engine.Entry) bool { return e.ShadowedBy != nil }

// promotes lets a shadowed copy win against some winners.
func promotes(yields func(winner engine.Entry) bool) mistake {
	return alsoReads(func(h host) (dirs []string) {
		all := h.listing()
		for _, loser := range where(all, isShadowed) {
			if slices.ContainsFunc(all, func(e engine.Entry) bool { return e.Path == loser.ShadowedBy.Path && yields(e) }) {
				dirs = append(dirs, filepath.Dir(filepath.Dir(loser.Path)))
			}
		}
		return dirs
	})
}

// eachListing changes both the listing for a prompt and the manager's.
func eachListing(change func([]engine.Entry) []engine.Entry) mistake {
	return together(afterListing(change), afterManage(func(_ engine.ManageRequest, result *engine.ManageResult) { result.Skills = change(result.Skills) }))
}

func eachListed(change func(*engine.Entry)) mistake {
	return eachListing(func(entries []engine.Entry) []engine.Entry {
		for i := range entries {
			change(&entries[i])
		}
		return entries
	})
}
