package steps

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

func (w *world) installSteps() []definition {
	return []definition{
		define(`the {who} has installed {text}(?: with (.+))?`, w.hasInstalled, NeedsCatalog),
		define(`another agent (?:has installed|installs) {text} with (.+)`, w.anotherAgentInstalls),
		define(`{text} is installed whole, with a marker`, func(name string) error {
			return w.settle(func() error { return w.installedWhole(w.skill(name), w.skill(name).Files()) })
		}),
		define(`the shared directory holds (one|no) copy of {text}`, w.holdsCopies),
		define(`the shared directory holds no stray folder`, func() error { return w.settle(func() error { return w.nothingStray(false) }) }),
		define(`the shared directory holds nothing stray`, func() error { return w.settle(func() error { return w.nothingStray(true) }) }),
		define(`the shared directory holds no __MACOSX and no \.DS_Store`, func() error {
			return absent(w.box.Skills(), "the host installed the litter of macOS", "__MACOSX", ".DS_Store")
		}),
	}
}

func (w *world) hasInstalled(who, name, traits string) error {
	p, skill := w.party(who), w.skill(name)
	if err := w.offer(p, skill, traits); err != nil {
		return err
	}
	if _, err := w.ask(p, skill.Prompt); err != nil {
		return err
	}
	return w.settle(func() error {
		_, err := w.find(skill)
		return err
	})
}

// find goes by a skill's text, so that a wrong name or origin fails only the requirement that is about it.
func (w *world) find(skill *fixture.Skill) (contract.Install, error) {
	installs := contract.Installs(w.box.Skills())
	if _, known := w.kept[skill]; w.live() && !known && len(installs) > 0 {
		if err := w.adopt(skill, installs); err != nil {
			return contract.Install{}, err
		}
	}
	for _, install := range installs {
		if skill.Traces(sandbox.ReadFile(filepath.Join(install.Dir, contract.SkillFile))) > 0 {
			w.kept[skill] = install
			return install, nil
		}
	}
	return contract.Install{}, outcome.Fail("a folder in skills/ with SKILL.md and "+contract.MarkerFile, w.sharedListing(), "%s is not installed", skill.Name)
}

func (w *world) sharedListing() string {
	paths := sandbox.Snapshot(w.box.Skills()).Paths()
	if len(paths) == 0 {
		return "skills/ is empty"
	}
	return "skills/ holds:\n" + strings.Join(paths, "\n")
}

func (w *world) installedWhole(skill *fixture.Skill, files []catalogstub.File) error {
	install, err := w.find(skill)
	if err != nil || w.live() {
		return err
	}
	for _, file := range files {
		// A backslash is a separator to some hosts, and a character to others.
		at := filepath.Join(install.Dir, strings.ReplaceAll(file.Name, `\`, "/"))
		if _, err := os.Stat(at); err != nil {
			at = filepath.Join(install.Dir, file.Name)
		}
		switch info, err := os.Stat(at); {
		case err != nil:
			return outcome.Fail(file.Name, w.sharedListing(), "the install of %s lacks %s", skill.Name, file.Name)
		case sandbox.ReadFile(at) != string(file.Data):
			return outcome.Fail(string(file.Data), orMissing(sandbox.ReadFile(at)), "%s of %s %s", file.Name, skill.Name, whichVersion(skill, sandbox.ReadFile(at)))
		case file.Mode&0o100 != 0 && info.Mode()&0o100 == 0:
			return outcome.Fail(file.Mode.String(), info.Mode().String(), "%s of %s is not executable", file.Name, skill.Name)
		}
	}
	return nil
}

func whichVersion(skill *fixture.Skill, text string) string {
	switch {
	case skill.Previous != nil && text == skill.Previous.Text():
		return "is still the old version's"
	case skill.Previous != nil && text == skill.Text():
		return "is the new version's, where the old one had to stay"
	}
	return "differs from the bundle's"
}

func (w *world) anotherAgentInstalls(name, traits string) error {
	skill := w.skill(name)
	if err := newOffer(skill, traits); err != nil {
		return err
	}
	wrapper := name
	if skill.Offer.Flat {
		wrapper = ""
	}
	marker := contract.Marker{Source: string(skill.Offer.Source), Slug: skill.Offer.OriginSlug(), SkillVersion: skill.Offer.Version}
	if err := w.plant(marker, wrapper, skill.Files()); err != nil {
		return err
	}
	install, err := w.find(skill)
	skill.Path = filepath.Join(install.Dir, contract.SkillFile)
	return err
}

// plant writes an install from the specification alone, as a host that is not ours would.
func (w *world) plant(marker contract.Marker, wrapper string, files []catalogstub.File) error {
	installed := time.Now().Add(-time.Hour)
	marker.Note, marker.Version, marker.Origin = "Written by another agent.", 1, marker.Source+"/"+marker.Slug
	marker.SHA256, marker.InstalledAt = contract.Digest(string(files[0].Data)), installed.UTC().Format(contract.TimeLayout)
	if marker.SkillVersion == "" {
		marker.SkillVersion = "v0"
	}
	dir := filepath.Join(w.box.Skills(), contract.FolderName(marker.Source, marker.Slug), wrapper)
	text, err := json.MarshalIndent(marker, "", "  ")
	// The files are older than the marker, or they would look edited.
	earlier := installed.Add(-time.Minute)
	for _, file := range files {
		at := filepath.Join(dir, file.Name)
		err = errors.Join(err, sandbox.WriteFile(at, file.Data), os.Chtimes(at, earlier, earlier))
	}
	return errors.Join(err, sandbox.WriteFile(filepath.Join(dir, contract.MarkerFile), append(text, '\n')))
}

// skillFiles lists every SKILL.md in the shared directory, with or without a marker.
func (w *world) skillFiles() []string {
	return slices.DeleteFunc(sandbox.Snapshot(w.box.Skills()).Paths(), func(p string) bool { return path.Base(p) != contract.SkillFile })
}

func (w *world) holdsCopies(count, name string) error {
	copies := slices.DeleteFunc(w.skillFiles(), func(p string) bool {
		return w.skill(name).Traces(sandbox.ReadFile(filepath.Join(w.box.Skills(), p))) == 0
	})
	if len(copies) != map[string]int{"no": 0, "one": 1}[count] {
		return outcome.Fail(count+" copy", w.sharedListing(), "the shared directory holds %d copies of %s", len(copies), name)
	}
	return nil
}

// nothingStray lets a host keep small hidden things, such as a lock, but no data of a bundle.
func (w *world) nothingStray(filesToo bool) error {
	var installs []string
	for _, install := range w.kept {
		installs = append(installs, filepath.Base(install.Folder))
	}
	tree := sandbox.Snapshot(w.box.Skills())
	for _, p := range tree.Paths() {
		top, _, nested := strings.Cut(p, "/")
		hidden, info := strings.HasPrefix(top, "."), tree[p]
		var stray bool
		switch {
		case contract.IsWorkFolder(p) && info.IsDir():
			stray = true
		case slices.Contains(installs, top):
		case info.IsDir():
			stray = !hidden
		case nested || filesToo:
			text := sandbox.ReadFile(filepath.Join(w.box.Skills(), p))
			stray = strings.HasPrefix(text, "PK") || path.Base(p) == contract.SkillFile || !hidden && text != ""
		}
		if stray {
			return outcome.Fail("only "+strings.Join(installs, ", "), w.sharedListing(), "%s was left in the shared directory", top)
		}
	}
	return nil
}

// absent fails if anything below dir has one of the names.
func absent(dir, reason string, names ...string) error {
	for _, p := range sandbox.Snapshot(dir).Paths() {
		if slices.Contains(names, path.Base(p)) {
			return outcome.Fail(fmt.Sprint("no ", strings.Join(names, " or ")), p, "%s", reason)
		}
	}
	return nil
}
