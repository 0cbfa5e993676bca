package defect

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/library/engine"
	"github.com/skillconform/skillconform/library/face"
	"github.com/skillconform/skillconform/library/settings"
)

func registeringDefects() []Defect {
	return []Defect{
		define("never-registers", "writes no registry entry").
			breaks("J1", "S4").spares("S5").by(neverRegisters),
		define("registers-relative-path", "registers its directory as it was configured").
			breaks("J1").spares("S4").by(registersAsTyped),
		define("registers-last-directory", "registers the last of its directories").
			breaks("J1").spares("S4").by(onRegister(func(h host) error {
			return h.with(func(s *settings.Settings) { s.SkillsDirs = s.SkillsDirs[max(0, len(s.SkillsDirs)-1):] }).register()
		})),
		define("registers-once-ever", "notes in its cache that it has registered, and never looks again").
			breaks("J1", "J3").spares("J2").by(onRegister(func(h host) error {
			note := filepath.Join(h.CacheDir, h.HostID+".registered")
			if exists(note) {
				return nil
			}
			write(note, "")
			return h.register()
		})),
		define("registers-every-time", "writes the registry even when its entry is right").
			breaks("J2").spares("J1").by(afterRegister(func(h host) { write(h.registryFile(), read(h.registryFile())) })),
		define("enabled-reset-at-start", "sets its own entry to enabled whenever it registers").on("hermes", driver.OnDemand).
			breaks("S6", "J2", "J3").spares("J1").by(afterRegister(func(h host) {
			if slices.ContainsFunc(h.entries(), func(e entry) bool { return e.text("id") == h.HostID && e.isFalse() }) {
				_ = h.sound.ChangeHost(h.ctx, engine.HostEnable, h.HostID)
			}
		})),
		define("disabled-entries-dropped", "writes back only the entries that it reads from").
			breaks("J1", "J3", "R1", "R2").spares("S4").by(afterRegister(func(h host) {
			for _, e := range where(h.entries(), entry.isFalse) {
				_ = h.sound.ChangeHost(h.ctx, engine.HostRemove, e.text("id"))
			}
		})),
		define("stale-registry-written-back", "writes the registry from the copy that it read at its start, losing the hosts that came since").
			breaks("R15").spares("J1").by(writesBackFirstCopy()),
		define("unreadable-registry-replaced", "starts afresh when strict JSON rejects the registry").
			breaks("R2", "R3").spares("S9").by(onRegister(func(h host) error {
			if !json.Valid([]byte(read(h.registryFile()))) {
				remove(h.registryFile())
			}
			return h.register()
		})),
		define("registry-written-in-place", "truncates the registry and writes into it").
			breaks("R1").spares("I4").by(onRegister(registerInPlace)),
		define("registry-escapes-html", "escapes <, > and & in the registry").
			breaks("I4").spares("J3").by(encodesRegistry(escapeHTML)),
		define("unknown-keys-dropped", "rewrites the registry from the keys that it knows").
			breaks("R4").spares("I4").by(encodesRegistry(knownKeysOnly)),
		define("gone-entries-pruned", "drops the entries whose directories it cannot find").
			breaks("J1", "J3").spares("J6").by(afterRegister(func(h host) {
			for _, e := range where(h.entries(), func(e entry) bool { return !exists(e.dir()) }) {
				_ = h.sound.ChangeHost(h.ctx, engine.HostRemove, e.text("id"))
			}
		})),
	}
}

var neverRegisters = onRegister(func(host) error { return nil })

func afterRegister(act func(host)) mistake {
	return onRegister(func(h host) error {
		defer act(h)
		return h.register()
	})
}

// encodesRegistry changes what the host writes, and adds no write of its own.
func encodesRegistry(change func(text string) string) mistake {
	return onRegister(func(h host) error {
		before := read(h.registryFile())
		err := h.register()
		if read(h.registryFile()) != before {
			rewrite(h.registryFile(), change)
		}
		return err
	})
}

func registersAsTyped(program *face.Program) {
	if typed := program.Config.SkillsDirs[0]; !filepath.IsAbs(typed) {
		encodesRegistry(strings.NewReplacer(filepath.Join(program.Dir, typed), typed).Replace)(program)
	}
}

func writesBackFirstCopy() mistake {
	var first string
	return afterRegister(func(h host) {
		if first = cmp.Or(first, read(h.registryFile())); first != read(h.registryFile()) {
			write(h.registryFile(), first)
		}
	})
}

// registerInPlace puts the new text into the old file.
func registerInPlace(h host) error {
	file, old := h.registryFile(), h.registryFile()+".old"
	if os.Link(file, old) != nil {
		return h.register()
	}
	defer remove(old)
	err := h.register()
	if !sameFile(file, old) && os.WriteFile(old, []byte(read(file)), 0o644) == nil {
		_ = os.Rename(old, file)
	}
	return err
}

func escapeHTML(text string) string {
	var escaped bytes.Buffer
	json.HTMLEscape(&escaped, []byte(text))
	return escaped.String()
}

func knownKeysOnly(text string) string {
	var known struct {
		Note  string        `json:"_note"`
		Hosts []engine.Host `json:"hosts"`
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if json.Unmarshal([]byte(text), &known) != nil || encoder.Encode(known) != nil {
		return text
	}
	return encoded.String()
}
