package defect

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/library/engine"
)

func registryReadingDefects() []Defect {
	return []Defect{
		define("registry-not-read", "reads no other host's directory").
			breaks("S4").spares("S3").by(blindToLevel(engine.LevelOtherHosts)),
		define("opt-out-ignored", "reads every directory in the registry").
			breaks("S6", "R15").spares("S4").by(countsEntries(func(entry) bool { return true })),
		define("opt-out-hides-own-skills", "stops serving its own directory when its entry is off").
			breaks("S6").spares("S4").by(blindTo(func(h host, s engine.Skill) bool {
			return slices.ContainsFunc(h.entries(), func(e entry) bool { return e.isFalse() && inside(e.dir(), s.Path) })
		})),
		define("corrupt-registry-ends-turn", "serves nothing when the registry does not parse").on("openclaw1", driver.OnDemand).
			breaks("S9").spares("S4").by(givesUpWhen(func(h host, _ engine.Turn) bool {
			var document struct{ Hosts []json.RawMessage }
			return json.Unmarshal([]byte(read(h.registryFile())), &document) != nil
		})),
		define("gone-directory-ends-turn", "serves nothing when an entry's directory is missing").
			breaks("J6").spares("S4").by(givesUpWhen(func(h host, _ engine.Turn) bool {
			return slices.ContainsFunc(h.entries(), func(e entry) bool { return !exists(e.text("dir")) })
		})),
		define("directory-read-per-entry", "scans a directory once for each entry that names it").
			breaks("J6").spares("P6").by(servesTwice(func(h host, s engine.Skill) bool {
			return len(where(h.entries(), func(e entry) bool { return inside(e.text("dir"), s.Path) })) > 1
		})),
		define("enabled-must-be-true", "takes an absent or null enabled for off").
			breaks("I3").spares("S4").by(skipsEntries(func(e entry) bool { return string(e["enabled"]) != "true" })),
		define("entries-not-trimmed", "keeps the blanks around an entry's directory").
			breaks("I3").spares("S4").by(skipsEntries(func(e entry) bool { return e.text("dir") != e.dir() })),
		define("junk-entry-voids-registry", "reads no entry when one is no object").
			breaks("I3").spares("S4").by(blindTo(func(h host, s engine.Skill) bool {
			return s.Level == engine.LevelOtherHosts && slices.ContainsFunc(h.entries(), func(e entry) bool { return e == nil })
		})),
		define("only-false-is-off", `takes 0 and "" for on`).
			breaks("I3").spares("S6").by(countsEntries(func(e entry) bool { return e["enabled"] != nil && !e.isFalse() })),
		define("entry-needs-no-id", "reads an entry that has no id").
			breaks("I3").spares("S6").by(countsEntries(func(e entry) bool { return e.text("id") == "" })),
		define("any-enabled-entry-counts", "judges each entry alone, whatever others say of its id or directory").
			breaks("I3", "R5").spares("S6").by(countsEntries(func(e entry) bool {
			return e["enabled"] == nil || string(e["enabled"]) == "true"
		})),
		define("opt-out-missed-with-crlf", "takes a false before a carriage return for another word, and so for on").
			breaks("R2").spares("S6").by(takesForTrue(`false\r`)),
		define("quoted-false-is-on", `takes "false" for on, like any text that is not empty`).
			breaks("R2").spares("S6").by(takesForTrue(`"false"`)),
		define("bare-list-accepted", "takes a document that is a list for the list of hosts").
			breaks("I3").spares("S6").by(alsoReads(func(h host) []string { return dirsOf(decodeRegistry[[]entry](h)) })),
		define("map-of-hosts-accepted", "iterates over hosts whatever its type").
			breaks("I3").spares("S6").by(alsoReads(func(h host) []string {
			return dirsOf(slices.Collect(maps.Values(decodeRegistry[struct{ Hosts map[string]entry }](h).Hosts)))
		})),
	}
}

// entry is a registry entry as it was typed. It is nil for what is no object.
type entry map[string]json.RawMessage

func (e entry) text(key string) (text string) {
	_ = json.Unmarshal(e[key], &text)
	return text
}

func (e entry) dir() string { return strings.TrimSpace(e.text("dir")) }

func (e entry) isFalse() bool { return string(e["enabled"]) == "false" }

// decodeRegistry returns as much as fits the type.
func decodeRegistry[T any](h host) (document T) {
	_ = json.Unmarshal([]byte(read(h.registryFile())), &document)
	return document
}

func (h host) entries() []entry { return decodeRegistry[struct{ Hosts []entry }](h).Hosts }

func dirsOf(entries []entry) []string {
	var dirs []string
	for _, e := range entries {
		if e.dir() != "" {
			dirs = append(dirs, e.dir())
		}
	}
	return dirs
}

// countsEntries reads from other hosts' entries that a sound host may pass over.
func countsEntries(counts func(entry) bool) mistake {
	return alsoReads(func(h host) []string {
		return dirsOf(where(h.entries(), func(e entry) bool { return e.text("id") != h.HostID && counts(e) }))
	})
}

func skipsEntries(skipped func(entry) bool) mistake {
	return blindTo(func(h host, s engine.Skill) bool {
		return s.Level == engine.LevelOtherHosts && slices.ContainsFunc(h.entries(), func(e entry) bool { return skipped(e) && inside(e.dir(), s.Path) })
	})
}

// takesForTrue misreads a spelling of false, and writes back what it understood.
func takesForTrue(spelling string) mistake {
	return onRegister(func(h host) error {
		if matching(spelling)(read(h.registryFile())) {
			rewrite(h.registryFile(), replacing(spelling, "true"))
		}
		return h.register()
	})
}
