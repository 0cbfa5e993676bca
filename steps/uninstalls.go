package steps

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

const earlierRecord = `{"removed_at":"2026-05-02T08:00:00+00:00", "origin":"hub/café", "skill_version":"v0", "installed_at":"2026-05-01T08:00:00+00:00"}` + "\n"

func (w *world) uninstallSteps() []definition {
	return []definition{
		define(`the host uninstalls {text}`, func(name string) error {
			_, err := w.command(w.host, hostfile.Uninstall, w.skill(name))
			return err
		}, needsUninstall),
		define(`the peer uninstalls {text}`, func(name string) error {
			if _, err := w.command(w.peer, hostfile.Uninstall, w.skill(name)); err != nil {
				return err
			}
			return w.folderIsGone(name)
		}),
		define(`the install folder of {text} is gone`, w.folderIsGone),
		define(`the removal of {text} is on record`, func(name string) error {
			_, err := w.record(name, sandbox.ReadFile(w.logPath()))
			return err
		}),
		define(`the log of removals holds a record and a bad line`, func() error {
			w.earlierLog = earlierRecord + "not JSON\n"
			return w.write(w.logPath(), w.earlierLog)
		}),
		define(`the log of removals holds a record and half a line`, func() error {
			w.earlierLog = earlierRecord
			return w.write(w.logPath(), earlierRecord+`{"origin":"hub/led`)
		}),
		define(`the log of removals still has its earlier record`, func() error {
			_, err := w.addedToLog()
			return err
		}),
		define(`the log of removals has its earlier lines, and then a full record of {text}`, w.logWasAppended),
		define(`the host lists {text} as installed(?:, and not {text})?`, w.lists, needsInstalled),
		define(`the user moves {text} two folders down`, w.movesDown),
		define(`{text} becomes the {text} work folder of {text}`, func(name, kind, owner string) error {
			return os.Rename(w.kept[w.skill(name)].Folder, w.kept[w.skill(owner)].Folder+"."+kind+"-4f2a9c")
		}),
	}
}

func (w *world) logPath() string { return filepath.Join(w.box.Root, contract.LogFile) }

func (w *world) folderIsGone(name string) error {
	if err := gone(w.kept[w.skill(name)].Folder, "the install folder of "+name); err != nil {
		return err
	}
	return w.holdsCopies("no", name)
}

func (w *world) record(name, log string) (contract.Object, error) {
	origin := w.kept[w.skill(name)].Origin()
	for line := range strings.Lines(log) {
		var record contract.Object
		if json.Unmarshal([]byte(line), &record) == nil && record.Text("origin") == origin {
			return record, nil
		}
	}
	return nil, outcome.Fail("a line of JSON with the origin "+origin, orMissing(log), "%s has no record of the removal", contract.LogFile)
}

func (w *world) addedToLog() (string, error) {
	log := sandbox.ReadFile(w.logPath())
	added, kept := strings.CutPrefix(log, w.earlierLog)
	if !kept {
		return "", outcome.Fail(w.earlierLog+"…", orMissing(log), "the earlier lines of %s were rewritten", contract.LogFile)
	}
	return added, nil
}

func (w *world) logWasAppended(name string) error {
	added, err := w.addedToLog()
	if err != nil {
		return err
	}
	record, err := w.record(name, added)
	if err != nil {
		return err
	}
	if strings.Count(added, "\n") != 1 || !strings.HasSuffix(added, "\n") {
		return outcome.Fail("one line, ended by a newline", added, "the removal was not recorded as one whole line")
	}
	marker := w.kept[w.skill(name)].Marker
	var m mismatches
	m.text(record, "skill_version", marker.Text("skill_version"))
	m.text(record, "installed_at", marker.Text("installed_at"))
	removed, err := time.Parse(time.RFC3339, record.Text("removed_at"))
	m.check(err == nil && w.isNow(removed), record, "removed_at", "the present, such as "+contract.TimeLayout)
	return m.verdict("the record")
}

func (w *world) lists(name, other string) error {
	output, err := w.command(w.host, hostfile.Installed, nil)
	if err != nil {
		return err
	}
	var listed []contract.Object
	if err := json.Unmarshal([]byte(output.Stdout), &listed); err != nil {
		return outcome.Fail(`a JSON list of objects with "origin"`, orMissing(output.Stdout), "the installed command printed no such list")
	}
	var origins []string
	for _, object := range listed {
		origins = append(origins, object.Text("origin"))
	}
	want := w.skill(name).Offer.Origin()
	if !slices.Contains(origins, want) {
		return outcome.Fail(want, fmt.Sprintf("%q", origins), "the host does not list %s", name)
	}
	if other != "" && slices.Contains(origins, w.skill(other).Offer.Origin()) {
		return outcome.Fail("only "+want, fmt.Sprintf("%q", origins), "the host takes the folder of %s for an install", other)
	}
	return nil
}

func (w *world) movesDown(name string) error {
	skill := w.skill(name)
	folder := w.kept[skill].Folder
	aside, deep := filepath.Join(w.box.Dir, "aside"), filepath.Join(folder, "examples", name)
	skill.Path = filepath.Join(deep, contract.SkillFile)
	return errors.Join(move(folder, aside), move(aside, deep))
}
