package defect

import (
	"slices"

	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/settings"
)

func beforeTurn(act func(host, *engine.TurnRequest)) mistake {
	return onTurn(func(h host, req engine.TurnRequest) (engine.Turn, error) {
		act(h, &req)
		return h.turn(req)
	})
}

func afterTurn(change func(host, engine.TurnRequest, *engine.Turn)) mistake {
	return onTurn(func(h host, req engine.TurnRequest) (engine.Turn, error) {
		turn, err := h.turn(req)
		change(h, req, &turn)
		return turn, err
	})
}

// turnWith takes each turn under settings of its own.
func turnWith(change func(host, *settings.Settings)) mistake {
	return onTurn(func(h host, req engine.TurnRequest) (engine.Turn, error) {
		return h.with(func(s *settings.Settings) { change(h, s) }).turn(req)
	})
}

// alsoReads scans further directories, ahead of all others.
func alsoReads(dirs func(host) []string) mistake {
	return turnWith(func(h host, s *settings.Settings) { s.ExplicitDirs = dirs(h) })
}

// givesUpWhen serves nothing, as after an exception that is caught around the whole retrieval.
func givesUpWhen(troubled func(host, engine.Turn) bool) mistake {
	return afterTurn(func(h host, _ engine.TurnRequest, turn *engine.Turn) {
		if troubled(h, *turn) {
			turn.Skills = nil
		}
	})
}

func blindTo(missed func(host, engine.Skill) bool) mistake {
	return afterTurn(func(h host, _ engine.TurnRequest, turn *engine.Turn) {
		turn.Skills = slices.DeleteFunc(turn.Skills, func(s engine.Skill) bool { return missed(h, s) })
	})
}

func blindToLevel(level engine.Level) mistake {
	return blindTo(func(_ host, s engine.Skill) bool { return s.Level == level })
}

func eachServed(change func(host, *engine.Skill)) mistake {
	return afterTurn(func(h host, _ engine.TurnRequest, turn *engine.Turn) {
		for i := range turn.Skills {
			change(h, &turn.Skills[i])
		}
	})
}

func servesTwice(doubled func(host, engine.Skill) bool) mistake {
	return afterTurn(func(h host, _ engine.TurnRequest, turn *engine.Turn) {
		turn.Skills = append(turn.Skills, where(turn.Skills, func(s engine.Skill) bool { return doubled(h, s) })...)
	})
}

// retrieved is a served skill that came from a catalogue.
type retrieved struct {
	install.Installed
	served engine.Skill
	// former is the install as it was before the turn, with no origin if there was none.
	former install.Installed
}

func (r retrieved) isNew() bool { return r.former.Origin == "" }

func (r retrieved) isUpdated() bool { return !r.isNew() && r.former.Marker != r.Marker }

func eachRetrieved(act func(host, retrieved, *engine.Turn)) mistake {
	return onTurn(func(h host, req engine.TurnRequest) (engine.Turn, error) {
		before := h.installs()
		turn, err := h.turn(req)
		for _, served := range slices.Clone(turn.Skills) {
			if now, kept := withOrigin(h.installs(), served.Origin); kept {
				former, _ := withOrigin(before, served.Origin)
				act(h, retrieved{now, served, former}, &turn)
			}
		}
		return turn, err
	})
}

func afterInstall(act func(host, install.Installed)) mistake {
	return eachRetrieved(func(h host, r retrieved, _ *engine.Turn) {
		if r.isNew() {
			act(h, r.Installed)
		}
	})
}

func (r retrieved) dropFrom(turn *engine.Turn) {
	turn.Skills = slices.DeleteFunc(turn.Skills, func(s engine.Skill) bool { return s == r.served })
}

// asOffered is the catalogue's own copy of the skill.
func (r retrieved) asOffered() engine.Skill {
	return engine.Skill{Name: r.served.Name, ID: r.Source + "/" + r.CatalogID, Body: r.served.Body}
}
