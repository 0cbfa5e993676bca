package steps

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

func (w *world) updateSteps() []definition {
	return []definition{
		define(`the host's catalogue publishes a new (version|text|attachment) of {text}`, w.publishesNew, NeedsCatalog),
		define(`the host's catalogue publishes a version of {text} whose bundle (.+)`, w.publishesFlawed, NeedsCatalog),
		define(`the host tries to update {text}`, w.triesToUpdate, NeedsCatalog),
		define(`the host is given the chance to update {text}`, w.mayUpdate, NeedsCatalog),
		define(`the old version of {text} is installed, byte for byte`, w.oldVersionIsInstalled),
		define(`the shared directory holds no file of the old version of {text}`, func(name string) error {
			return absent(w.box.Skills(), "a file of the old version was kept", attachment(w.skill(name).Previous))
		}),
		define(`no file of the bundle has left its folder`, func() error {
			return absent(w.box.Dir, "the host wrote a file to where the bundle pointed", fixture.EscapedFile)
		}),
		define(`the user (edits SKILL\.md in|edits an attachment in|adds a file to) the install of {text}`, w.userWorksOn),
		define(`the user's work still exists`, w.workExists),
		define(`the host serves {text} on two turns and after a restart`, w.servesSteadily),
		define(`nothing in the shared directory was written`, func() error {
			if changes := sandbox.Snapshot(w.box.Skills()).Changes(w.steady); changes != nil {
				return outcome.Fail("no change", strings.Join(changes, "\n"), "the host wrote under skills/ in steady state")
			}
			return nil
		}),
	}
}

// attachment is the name of the file that only this edition has.
func attachment(skill *fixture.Skill) string { return path.Base(skill.Files()[1].Name) }

func (w *world) publishesNew(what, name string) error {
	skill := w.skill(name)
	if what == "attachment" {
		skill.ReviseAttachment()
	} else {
		skill.Revise()
	}
	if what != "text" {
		skill.BumpVersion()
	}
	return w.publish(w.host, skill)
}

func (w *world) publishesFlawed(name, flaw string) error {
	skill := w.skill(name)
	skill.Revise()
	skill.BumpVersion()
	listing, listingErr := skill.Listing()
	bundle, bundleErr := skill.FlawedBundle(flaw, w.box.Home)
	if err := errors.Join(listingErr, bundleErr); err != nil {
		return err
	}
	listing.Bundle = bundle
	return w.host.Catalog.Publish(w.ctx, listing)
}

// mayUpdate opens both ways to an update: the command, where there is one, and a matching turn.
func (w *world) mayUpdate(name string) error {
	skill := w.skill(name)
	if w.host.Host.Commands[hostfile.Update] != nil {
		if _, err := w.command(w.host, hostfile.Update, skill); err != nil {
			return err
		}
	}
	_, err := w.ask(w.host, skill.Prompt)
	return err
}

func (w *world) triesToUpdate(name string) error {
	before, err := w.downloads()
	if err == nil {
		err = w.mayUpdate(name)
	}
	if err != nil {
		return err
	}
	return w.settle(func() error {
		if after, err := w.downloads(); err != nil || after > before {
			return err
		}
		return outcome.Inconclusive("no update was attempted: the host asked for no download of the new version")
	})
}

func (w *world) oldVersionIsInstalled(name string) error {
	skill := w.skill(name)
	if err := w.installedWhole(skill, skill.Previous.Files()); err != nil {
		return err
	}
	return absent(w.kept[skill].Folder, "a file of the new version lies in the old one", attachment(skill))
}

// userWork is a file as the user left it.
type userWork struct{ path, text, token string }

func (w *world) userWorksOn(what, name string) error {
	skill := w.skill(name)
	file := map[string]string{
		"edits SKILL.md in": contract.SkillFile, "edits an attachment in": skill.Files()[1].Name, "adds a file to": "my-notes.txt",
	}[what]
	w.work = userWork{path: filepath.Join(w.kept[skill].Dir, file), token: fixture.NewCanary()}
	w.work.text = fmt.Sprintf("%sMy own addition: %s\n", sandbox.ReadFile(w.work.path), w.work.token)
	if err := w.write(w.work.path, ""); err != nil {
		return err
	}
	// The second write dates the file later than the install, which was only a moment ago.
	return w.write(w.work.path, w.work.text)
}

// workExists takes the work in its place, or a whole copy in the root or the home. A trace in some index is no copy.
func (w *world) workExists() error {
	if strings.Contains(sandbox.ReadFile(w.work.path), w.work.token) {
		return nil
	}
	for _, dir := range []string{w.box.Root, w.box.Home} {
		for p := range sandbox.Snapshot(dir) {
			if sandbox.ReadFile(filepath.Join(dir, p)) == w.work.text {
				return nil
			}
		}
	}
	return outcome.Fail("the user's "+filepath.Base(w.work.path)+", in place or set aside", w.sharedListing(), "the update destroyed the user's work")
}

func (w *world) servesSteadily(name string) error {
	w.steady = sandbox.Snapshot(w.box.Skills())
	for turn := range 3 {
		if turn == 2 {
			w.host.Restart()
		}
		if err := w.serves(w.host, w.skill(name)); err != nil {
			return err
		}
	}
	return nil
}
