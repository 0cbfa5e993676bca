package steps

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

func (w *world) placeSteps() []definition {
	place := func(name, place string) error { return w.place(w.skill(name), place) }
	return []definition{
		define(`{text} is in {place}`, place),
		define(`the user puts {text} in {place}`, place),
		define(`{text} is a flat file in {text}`, func(name, dir string) error {
			skill := w.skill(name)
			skill.Path = filepath.Join(w.path(dir), name+".md")
			return w.save(skill)
		}),
		define(`{text} has the key {text}`, func(name, line string) error { return w.addKey(w.skill(name), line) }),
		define(`the user edits {text}`, func(name string) error {
			w.skill(name).Revise()
			return w.save(w.skill(name))
		}),
		define(`the user deletes {text}`, func(name string) error { return os.RemoveAll(filepath.Dir(w.skill(name).Path)) }),
		define(`the shared directory does not exist`, func() error { return os.Remove(w.box.Skills()) }),
		define(`the file of {text} is as it was`, w.fileIsAsItWas),
		define(`the file of {text} is gone`, func(name string) error { return gone(w.skill(name).Path, "the file of "+name) }),
	}
}

// path resolves one that starts with ~/ or ./ in the sandbox.
func (w *world) path(written string) string {
	if below, ok := strings.CutPrefix(written, "~/"); ok {
		return filepath.Join(w.box.Home, below)
	}
	return filepath.Join(w.project, written)
}

func (w *world) agentDir(id string) string { return filepath.Join(w.box.Dir, "agents", id) }

// directory resolves a place, and does what a user would to make it one.
func (w *world) directory(place string) (string, error) {
	switch place {
	case "the host's own directory":
		return w.host.OwnPath(), nil
	case "the peer's own directory":
		return w.peer.OwnPath(), nil
	case "the shared directory":
		return w.box.Skills(), nil
	case "another agent's directory":
		return w.agentDir(otherAgent), w.enlist(otherAgent)
	case "a third agent's directory":
		return w.agentDir(thirdAgent), w.enlist(thirdAgent)
	case "a further configured directory":
		dir := filepath.Join(w.box.Dir, "host", fmt.Sprint("extra-", len(w.host.ExtraDirs)+1))
		w.host.ExtraDirs = append(w.host.ExtraDirs, dir)
		return dir, nil
	}
	if !strings.HasPrefix(place, `"`) {
		return "", fmt.Errorf("no place is called %q", place)
	}
	return w.path(strings.Trim(place, `"`)), nil
}

func (w *world) place(skill *fixture.Skill, place string) error {
	dir, err := w.directory(place)
	if err != nil {
		return err
	}
	return w.put(skill, dir)
}

func (w *world) put(skill *fixture.Skill, dir string) error {
	skill.Path = skill.PathIn(dir)
	return w.save(skill)
}

func (w *world) save(skill *fixture.Skill) error { return w.write(skill.Path, skill.Text()) }

func (w *world) addKey(skill *fixture.Skill, line string) error {
	skill.Keys = append(skill.Keys, line)
	return w.save(skill)
}

func (w *world) fileIsAsItWas(name string) error {
	skill := w.skill(name)
	if text := sandbox.ReadFile(skill.Path); text != skill.Text() {
		return outcome.Fail(skill.Text(), orMissing(text), "the file of %s was changed or removed", name)
	}
	return nil
}

func gone(path, what string) error {
	if _, err := os.Lstat(path); err == nil {
		return outcome.Fail("no "+path, strings.TrimSpace("it exists\n"+strings.Join(sandbox.Snapshot(path).Paths(), "\n")), "%s is still there", what)
	}
	return nil
}

func orMissing(text string) string {
	if text == "" {
		return "(missing or empty)"
	}
	return text
}
