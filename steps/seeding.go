package steps

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillconform/skillconform/catalogstub"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

const seedSource = "seed"

// plantedGuide is what a seed command left.
type plantedGuide struct {
	contract.Install
	contract.SkillText
	text string
}

func (w *world) seedingSteps() []definition {
	remember := func() (err error) {
		w.guide, err = w.onlyGuide()
		return err
	}
	return []definition{
		define(`the host seeds its guide`, w.seeds, needsSeed),
		define(`the host has seeded its guide`, func() error {
			if err := w.seeds(); err != nil {
				return err
			}
			return remember()
		}, needsSeed),
		define(`one guide is installed, with the source seed`, remember),
		define(`it is the packaged guide, byte for byte`, func() error { return sameGuide(string(w.host.Host.Guide), w.guide.text) }, needsGuide),
		define(`one guide is installed, and it is current`, func() error {
			now, err := w.onlyGuide()
			if err != nil {
				return err
			}
			return sameGuide(w.guide.text, now.text)
		}),
		define(`another agent has put an older guide of that track and name in its place, under (the same|another) slug`, w.plantsOlderGuide),
		define(`another agent has seeded {text}`, func(name string) error {
			skill := w.skill(name)
			skill.Path = filepath.Join(w.box.Skills(), contract.FolderName(seedSource, name), contract.SkillFile)
			return w.plant(contract.Marker{Source: seedSource, Slug: name}, "", skill.Files())
		}),
		define(`the {who} serves the guide for "uninstall" and its name`, w.servesGuide),
		define(`three memories in the shared directory match {text} closely`, func(name string) error {
			return w.plantAlike(name, w.box.Skills(), []string{"metadata:", "  track: memory"}, "memo-one", "memo-two", "memo-three")
		}),
		define(`the host serves the memories`, w.servesSomeAlike),
		define(`a skill that matches {text} loosely appears in the shared directory`, func(name string) error {
			skill := w.skill(name)
			words := strings.Fields(skill.Description)
			skill.Description = strings.Join(words[:len(words)-1], " ") + " receipts, among sundry clerical chores"
			return w.put(skill, w.box.Skills())
		}),
	}
}

func (w *world) seeds() error {
	_, err := w.command(w.host, hostfile.Seed, nil)
	return err
}

func (w *world) onlyGuide() (guide plantedGuide, err error) {
	installs := contract.Installs(w.box.Skills())
	if len(installs) != 1 || len(w.skillFiles()) != 1 || installs[0].Marker.Text("source") != seedSource {
		return guide, outcome.Fail("one install, with the source seed", w.sharedListing(), "the shared directory does not hold exactly one seeded guide")
	}
	guide.Install = installs[0]
	if want := contract.FolderName(seedSource, guide.Marker.Text("slug")); filepath.Base(guide.Folder) != want {
		return guide, outcome.Fail(want, filepath.Base(guide.Folder), "the guide's folder is not named as an install folder")
	}
	path := filepath.Join(guide.Dir, contract.SkillFile)
	guide.text = sandbox.ReadFile(path)
	guide.SkillText, err = readSkill(path)
	return guide, err
}

func sameGuide(want, got string) error {
	if got != want {
		return outcome.Fail(want, got, "the planted guide is not the packaged one")
	}
	return nil
}

func (w *world) plantsOlderGuide(slug string) error {
	marker := contract.Marker{Source: seedSource, Slug: w.guide.Marker.Text("slug")}
	if slug == "another" {
		marker.Slug += "-of-another-agent"
	}
	older := strings.TrimSuffix(w.guide.text, w.guide.Body) + "\nAn older guide.\n"
	return errors.Join(os.RemoveAll(w.guide.Folder), w.plant(marker, "", []catalogstub.File{{Name: contract.SkillFile, Data: []byte(older)}}))
}

func (w *world) servesGuide(who string) error {
	guide := &fixture.Skill{Name: w.guide.Value("name"), Prompt: "uninstall " + w.guide.Value("name")}
	if guide.Canary = tellingLine(w.guide.Body, guide.Prompt+w.guide.Value("description")); guide.Canary == "" {
		return outcome.Inconclusive("the guide has no line of plain text to know it by")
	}
	return w.serves(w.party(who), guide)
}
