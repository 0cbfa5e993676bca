package defect

import (
	"archive/zip"
	"bytes"
	"context"
	"path/filepath"
	"slices"

	"github.com/skillconform/skillconform/library/catalog"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/install"
	"github.com/skillconform/skillconform/library/settings"
)

// host is the sound host under a defect, during one call.
//
// Its look-ups, like the file functions, drop errors. A defect that cannot act then survives,
// which fails the self-test. One that crashed would be counted as caught, for the wrong reason.
type host struct {
	settings.Settings
	ctx   context.Context
	sound engine.Engine
	open  engine.Opener
}

// with is the host as it would be under other settings.
func (h host) with(change func(*settings.Settings)) host {
	change(&h.Settings)
	if reopened, err := h.open(h.Settings); err == nil {
		h.sound = reopened
	}
	return h
}

func (h host) register() error { return h.sound.Register(h.ctx) }

func (h host) turn(req engine.TurnRequest) (engine.Turn, error) { return h.sound.Turn(h.ctx, req) }

func (h host) manage(req engine.ManageRequest) (engine.ManageResult, error) {
	return h.sound.Manage(h.ctx, req)
}

// report is the manager's answer to an action that changes nothing.
func (h host) report(action engine.Action) engine.ManageResult {
	result, _ := h.manage(engine.ManageRequest{Action: action})
	return result
}

func (h host) listing() []engine.Entry { return h.report(engine.ActionList).Skills }

// load returns a skill after all that it requires, or nothing.
func (h host) load(name string) []engine.Skill {
	skills, _ := h.sound.Load(h.ctx, name)
	return skills
}

func (h host) store() *install.Store { return install.New(h.Root) }

func (h host) shared(elem ...string) string {
	return filepath.Join(h.store().SkillsDir(), filepath.Join(elem...))
}

func (h host) registryFile() string { return filepath.Join(h.Root, "registry.json") }

func (h host) logFile() string { return filepath.Join(h.Root, "uninstalled.log") }

func (h host) installs() []install.Installed {
	installs, _ := h.store().List()
	return installs
}

func withOrigin(installs []install.Installed, origin string) (install.Installed, bool) {
	if at := slices.IndexFunc(installs, func(in install.Installed) bool { return in.Origin == origin }); at >= 0 {
		return installs[at], true
	}
	return install.Installed{}, false
}

func (h host) catalogs() catalog.Set {
	set, _ := catalog.New(catalog.Config{
		HubEndpoint: h.HubEndpoint, HubAPIKey: h.HubAPIKey, ClawHubEndpoint: h.ClawHubEndpoint, SkillHubCNEndpoint: h.SkillHubCNEndpoint,
	})
	return set
}

// outdated lists the installs of which a catalogue offers another version.
func (h host) outdated() []install.Installed {
	return slices.DeleteFunc(h.installs(), func(in install.Installed) bool {
		hit, err := h.catalogs().Latest(h.ctx, in)
		if err != nil {
			return true
		}
		status, _, _ := h.store().Status(hit.Offer)
		return status != install.Outdated
	})
}

// bundle downloads what the catalogue now offers for an install.
func (h host) bundle(in install.Installed) []*zip.File {
	hit, err := h.catalogs().Latest(h.ctx, in)
	if err != nil {
		return nil
	}
	data, _ := h.catalogs().Fetch(hit)(h.ctx)
	if archive, _ := zip.NewReader(bytes.NewReader(data), int64(len(data))); archive != nil {
		return archive.File
	}
	return nil
}
