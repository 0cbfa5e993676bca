package steps

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

func (w *world) registryFormSteps() []definition {
	return []definition{
		define(`the registry reads (.+)`, w.registryReads),
		define(`the registry is (cut short|binary junk|JSON of another shape|a JSON list|in a merge conflict)`, w.corruptRegistry),
		define(`the user has laid the registry out differently`, func() error {
			var laidOut bytes.Buffer
			err := json.Indent(&laidOut, []byte(w.registryText()), "", "\t")
			return errors.Join(err, w.writeRegistry(laidOut.String()))
		}),
		define(`the user types the registry anew with (.+), with the other agent disabled`, w.typesOptOut),
		define(`the user adds keys to the registry and to each entry`, w.addsKeys),
		define(`the keys that the user added are still there`, w.keysAreKept),
		define(`the registry is in the specified form`, w.registryInForm),
		define(`the registry is the same to the byte, but for the note and the {who}'s entry at its end`, w.onlyAppended),
		define(`another agent has the registry open`, func() error {
			w.registry.reader = filepath.Join(w.box.Dir, "open-registry")
			return os.Link(w.box.Registry(), w.registry.reader)
		}),
		define(`the agent that has the registry open still reads it as it was`, func() error {
			if text := sandbox.ReadFile(w.registry.reader); text != w.registry.text {
				return outcome.Fail("a new file, renamed over the old one", "the old file was written in place", "a reader could find the registry half written")
			}
			return nil
		}),
	}
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text) // a string always encodes
	return string(encoded)
}

// fill puts paths into the strings of a JSON document.
func fill(document string, paths map[string]string) string {
	return os.Expand(document, func(name string) string { return strings.Trim(quoted(paths[name]), `"`) })
}

func (w *world) registryReads(document string) error {
	empty := w.agentDir("empty")
	paths := map[string]string{"OTHER": w.agentDir(otherAgent), "OWN": w.host.OwnPath(), "GONE": w.agentDir("gone"), "EMPTY": empty}
	return errors.Join(os.MkdirAll(empty, 0o755), w.writeRegistry(fill(document, paths)+"\n"))
}

func (w *world) optOut() string {
	return string(contract.Registry{Note: "Typed by the user.", Hosts: []contract.Entry{
		{ID: otherAgent, Dir: w.agentDir(otherAgent)},
		{ID: thirdAgent, Dir: w.agentDir(thirdAgent), Enabled: true},
	}}.Encode())
}

func (w *world) corruptRegistry(how string) error {
	whole := w.optOut()
	start, _, _ := strings.Cut(whole, thirdAgent)
	return w.writeRegistry(map[string]string{
		"cut short":             start,
		"binary junk":           "\x89PNG\r\n\x1a\n\x00\x00\xff\xfe\xc3\x28",
		"JSON of another shape": `{"hosts": 7}` + "\n",
		"a JSON list":           `["my-agent"]` + "\n",
		"in a merge conflict":   "<<<<<<< ours\n" + whole + "=======\n" + whole + ">>>>>>> theirs\n",
	}[how])
}

func (w *world) typesOptOut(how string) error {
	clean := w.optOut()
	typed, ok := map[string]string{
		"a byte-order mark": "\uFEFF" + clean,
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"a trailing comma":  strings.NewReplacer("false\n", "false,\n", "}\n  ]", "},\n  ]").Replace(clean),
		"false in quotes":   strings.Replace(clean, ": false", `: "false"`, 1),
	}[how]
	if !ok {
		return fmt.Errorf("no registry is typed with %s", how)
	}
	return w.writeRegistry(typed)
}

// The keys that the user adds, as compact JSON.
const (
	topKey   = `"settings":{"order":[2,1]}`
	entryKey = `"comment":"mine"`
)

func (w *world) addsKeys() error {
	registry, err := w.readRegistry(contract.ParseRegistry)
	if err != nil {
		return err
	}
	return w.writeRegistry(strings.NewReplacer(`"hosts":`, topKey+`, "hosts":`, `"enabled":`, entryKey+`, "enabled":`).Replace(string(registry.Encode())))
}

func (w *world) keysAreKept() error {
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(w.registryText())); err != nil {
		return err
	}
	for _, key := range []string{topKey, entryKey} {
		if strings.Count(compact.String(), key) != strings.Count(w.registry.text, key) {
			return outcome.Fail(w.registry.text, w.registryText(), "the host dropped %s when it rewrote the registry", key)
		}
	}
	return nil
}

var (
	registryStart = regexp.MustCompile(`\A\{\n  "_note": ".*",\n  "hosts": \[\n    \{\n      "id": ".*",\n      "dir": ".*",\n      "enabled": true`)
	noteLine      = regexp.MustCompile(`(?m)^  "_note": ".*",\n`)
)

func (w *world) registryInForm() error {
	text := w.registryText()
	if err := inStyle("the registry", []byte(text)); err != nil {
		return err
	}
	if !registryStart.MatchString(text) {
		return outcome.Fail("_note, then hosts, each with id, dir and enabled", text, "the registry's keys are not the specified ones, in order")
	}
	return w.rememberRegistry()
}

func (w *world) onlyAppended(who string) error {
	registry, at, err := w.entryOf(w.party(who))
	if err != nil {
		return err
	}
	text := w.registryText()
	former := strings.TrimSuffix(noteLine.ReplaceAllString(w.registry.text, ""), "\n  ]\n}\n") + ",\n    {\n"
	if !strings.HasPrefix(noteLine.ReplaceAllString(text, ""), former) || at != len(registry.Hosts)-1 {
		return outcome.Fail(former+"      …", text, "a rewrite changed bytes that another host wrote")
	}
	return inStyle("the registry", []byte(text))
}
