package defect

import (
	"path/filepath"
	"slices"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
)

func servingDefects() []Defect {
	return []Defect{
		define("dedup-by-id", "knows a kept skill by the catalogue's id, and so serves it twice when that is not its slug").
			breaks("S2").spares("S1").by(servesOfferToo(func(r retrieved) bool { return r.CatalogID != r.Slug })),
		define("dedup-by-body", "knows a kept skill by its text, and so serves it twice when skill_md differs from the file").on("openclaw2", driver.OnDemand).
			breaks("S2").spares("S1").by(servesOfferToo(func(r retrieved) bool { return r.SHA256 != install.Digest(read(r.served.Path)) })),
		define("catalogue-copy-preferred", "serves the catalogue's copy of a skill that is on disk").
			breaks("S2", "P6").spares("S3").by(eachRetrieved(func(_ host, r retrieved, turn *engine.Turn) {
			r.dropFrom(turn)
			turn.Skills = append(turn.Skills, r.asOffered())
		})),
		define("installs-indexed-in-memory", "serves only the installs that it made since it started").
			breaks("S2", "S3", "I6", "P6").spares("S5").by(remembersInstalls()),
		define("scan-blind-to-wrapped", "looks for SKILL.md only at the top of an install folder").
			breaks("S3").spares("S5").by(blindTo(func(h host, s engine.Skill) bool { return s.Origin != "" && filepath.Dir(s.Dir) != h.shared() })),
		define("scan-once", "scans on its first turn and never again").on("hermes", driver.Auto).
			breaks("S5", "R15").spares("S4").by(scansOnce()),
		define("answers-cached", "keeps its answer to each prompt for as long as it runs").
			breaks("S5", "S7", "R15", "M7").spares("S6").by(cachesAnswers()),
	}
}

func servesOfferToo(unmatched func(retrieved) bool) mistake {
	return eachRetrieved(func(_ host, r retrieved, turn *engine.Turn) {
		if !r.isNew() && unmatched(r) {
			turn.Skills = append(turn.Skills, r.asOffered())
		}
	})
}

func remembersInstalls() mistake {
	made := map[string]bool{}
	return eachRetrieved(func(_ host, r retrieved, turn *engine.Turn) {
		if made[r.Origin] = made[r.Origin] || r.isNew(); !made[r.Origin] {
			r.dropFrom(turn)
		}
	})
}

func scansOnce() mistake {
	var scanned []engine.Entry
	return together(
		beforeTurn(func(h host, _ *engine.TurnRequest) {
			if scanned == nil {
				scanned = h.listing()
			}
		}),
		blindTo(func(_ host, s engine.Skill) bool {
			return !slices.ContainsFunc(scanned, func(e engine.Entry) bool { return e.Path == s.Path })
		}))
}

func cachesAnswers() mistake {
	answers := map[string]engine.Turn{}
	return afterTurn(func(_ host, req engine.TurnRequest, turn *engine.Turn) {
		if first, asked := answers[req.Prompt]; asked {
			*turn = first
		}
		answers[req.Prompt] = *turn
	})
}
