package steps

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// The ids of agents that exist only as registry entries and directories.
const (
	otherAgent = "other-agent"
	thirdAgent = "third-agent"
)

// registryState is the registry as the kit last wrote or checked it.
type registryState struct {
	text string
	info fs.FileInfo
	// reader is a second name of the file, as good as another process's open descriptor.
	reader string
}

func (w *world) registrySteps() []definition {
	return []definition{
		define(`the host has registered`, func() error {
			if err := w.takesTurn("host"); err != nil {
				return err
			}
			return w.isRegistered()
		}),
		define(`the registry names the host's own directory by its absolute path`, w.isRegistered),
		define(`the registry lists other agents, one disabled and one whose directory is gone`, w.listsOthers),
		define(`the user (enables|disables) the (host|peer|other agent)'s registry entry`, func(verb, who string) error {
			return w.editEntry(who, func(r *contract.Registry, at int) { r.Hosts[at].Enabled = verb == "enables" })
		}),
		define(`the user deletes the host's registry entry`, func() error {
			return w.editEntry("host", func(r *contract.Registry, at int) { r.Hosts = slices.Delete(r.Hosts, at, at+1) })
		}),
		define(`the host's registry entry is still disabled`, func() error { return w.stillDisabled(w.host.id, contract.ParseRegistry) }),
		define(`the other agent is still disabled`, func() error { return w.stillDisabled(otherAgent, contract.ParseTypedRegistry) }),
		define(`the registry parses, and its opt-out is still there`, func() error { return w.stillDisabled(otherAgent, contract.ParseRegistry) }),
		define(`the registry was not written`, w.registryUntouched),
		define(`the registry differs only in the host's new (?:directory|entry)`, w.onlyOwnEntryChanged),
	}
}

func (w *world) registryText() string { return sandbox.ReadFile(w.box.Registry()) }

func (w *world) writeRegistry(text string) error {
	return errors.Join(w.write(w.box.Registry(), text), w.rememberRegistry())
}

func (w *world) rememberRegistry() (err error) {
	w.registry.text = w.registryText()
	w.registry.info, err = os.Stat(w.box.Registry())
	return err
}

// readRegistry takes a missing file for one with no hosts.
func (w *world) readRegistry(parse func([]byte) (contract.Registry, error)) (contract.Registry, error) {
	text := w.registryText()
	if text == "" {
		text = "{}"
	}
	registry, err := parse([]byte(text))
	if err != nil {
		return registry, outcome.Fail("valid JSON", text, "the registry does not parse: %v", err)
	}
	return registry, nil
}

func (w *world) enlist(id string) error {
	registry, err := w.readRegistry(contract.ParseRegistry)
	if err != nil || registry.Index(id) >= 0 {
		return err
	}
	registry.Hosts = append(registry.Hosts, contract.Entry{ID: id, Dir: w.agentDir(id), Enabled: true})
	return w.writeRegistry(string(registry.Encode()))
}

// listsOthers puts ids out of alphabetical order, and characters that encoders like to escape.
func (w *world) listsOthers() error {
	registry, err := w.readRegistry(contract.ParseRegistry)
	if err != nil {
		return err
	}
	odd, disabled := w.agentDir("café 技能 🚀 <R&D>"), w.agentDir(otherAgent)
	registry.Hosts = append(registry.Hosts,
		contract.Entry{ID: thirdAgent, Dir: odd, Enabled: true},
		contract.Entry{ID: otherAgent, Dir: disabled},
		contract.Entry{ID: "unplugged-agent", Dir: w.agentDir("gone"), Enabled: true})
	return errors.Join(os.MkdirAll(odd, 0o755), os.MkdirAll(disabled, 0o755), w.writeRegistry(string(registry.Encode())))
}

// entryOf goes by directory, since a host's id is its own business.
func (w *world) entryOf(p *party) (contract.Registry, int, error) {
	registry, err := w.readRegistry(contract.ParseRegistry)
	if err != nil {
		return registry, 0, err
	}
	at := slices.IndexFunc(registry.Hosts, func(e contract.Entry) bool { return filepath.Clean(e.Dir) == p.OwnPath() })
	if at < 0 {
		return registry, 0, outcome.Fail("an entry with the dir "+p.OwnPath(), orMissing(w.registryText()), "the %s has not registered its own directory", p.Role)
	}
	p.id = registry.Hosts[at].ID
	return registry, at, nil
}

func (w *world) isRegistered() error {
	registry, at, err := w.entryOf(w.host)
	if err == nil && registry.Index(w.host.id) != at {
		return outcome.Fail("one entry for "+w.host.id, w.registryText(), "an earlier entry of the host's id hides its right one")
	}
	return err
}

func (w *world) editEntry(who string, edit func(r *contract.Registry, at int)) error {
	p := w.party(who)
	if who == "other agent" {
		p = &party{Actor: &sandbox.Actor{Role: who, Settings: sandbox.Settings{OwnDir: w.agentDir(otherAgent)}}}
	}
	registry, at, err := w.entryOf(p)
	if err != nil {
		return err
	}
	edit(&registry, at)
	return w.writeRegistry(string(registry.Encode()))
}

func (w *world) stillDisabled(id string, parse func([]byte) (contract.Registry, error)) error {
	registry, err := w.readRegistry(parse)
	if at := registry.Index(id); err == nil && (at < 0 || registry.Hosts[at].Enabled) {
		return outcome.Fail(id+` with "enabled": false`, orMissing(w.registryText()), "the user's opt-out was lost")
	}
	return err
}

func (w *world) registryUntouched() error {
	info, err := os.Stat(w.box.Registry())
	if text := w.registryText(); err != nil || text != w.registry.text {
		return outcome.Fail(w.registry.text, orMissing(text), "the host overwrote the registry")
	}
	if !sandbox.Untouched(w.registry.info, info) {
		return outcome.Fail("the same file, with the same modification time", "the same bytes, written again", "the host wrote the registry")
	}
	return nil
}

// onlyOwnEntryChanged leaves the order of entries to I4.
func (w *world) onlyOwnEntryChanged() error {
	want, err := contract.ParseRegistry([]byte(w.registry.text))
	if err != nil {
		return err
	}
	formerID := w.host.id
	got, _, err := w.entryOf(w.host)
	if err != nil {
		return err
	}
	if at := want.Index(formerID); at >= 0 {
		want.Hosts[at].Dir = w.host.OwnPath()
	} else {
		want.Hosts = append(want.Hosts, contract.Entry{ID: w.host.id, Dir: w.host.OwnPath(), Enabled: true})
	}
	for i := range got.Hosts {
		got.Hosts[i].Dir = filepath.Clean(got.Hosts[i].Dir)
	}
	if len(got.Hosts) != len(want.Hosts) || slices.ContainsFunc(want.Hosts, func(e contract.Entry) bool { return !slices.Contains(got.Hosts, e) }) {
		return outcome.Fail(string(want.Encode()), string(got.Encode()), "the host changed more in the registry than its own directory")
	}
	return nil
}
