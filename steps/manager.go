package steps

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// managerState is what the last two calls of skill_manager brought.
type managerState struct {
	answer, formerAnswer string
	// before has the Markdown files as they were before the last call.
	before sandbox.Tree
}

func (w *world) managerSteps() []definition {
	return []definition{
		define(`the manager is called with (\{.+\})`, w.callManager, needsManager),
		define(`the manager creates {text} with (\{.+\})`, func(name, more string) error {
			skill := w.skill(name)
			return w.callManagerWith(fmt.Sprintf(`{"action": "create", "name": %s, "description": %s, "content": %s}`,
				quoted(name), quoted(skill.Description), quoted(skill.Body())), more)
		}, needsManager),
		define(`the manager gives {text} a new body`, func(name string) error {
			w.skill(name).Revise()
			return w.callManager(fmt.Sprintf(`{"action": "update", "name": %s, "content": %s}`, quoted(name), quoted(w.skill(name).Body())))
		}, needsManager),
		define(`the user changes the name in the file of {text} to {text}`, func(name, to string) error { return w.rename(w.skill(name), to) }),
		define(`{text} has a valid file for {text}`, w.hasValidFile),
		define(`the file of {text} says "([^:]+): ([^"]*)"`, w.fileSays),
		define(`the file of {text} has no key {text}`, func(name, key string) error { return w.fileSays(name, key, "") }),
		define(`the file of {text} has its body`, func(name string) error { return hasBody(w.skill(name)) }),
		define(`no skill file was written or removed`, func() error {
			if changes := w.markdownFiles().Changes(w.manager.before); changes != nil {
				return outcome.Fail("a refusal that changes nothing", strings.Join(changes, "\n"), "the manager did what it must refuse")
			}
			return nil
		}),
	}
}

func (w *world) markdownFiles() sandbox.Tree {
	tree := sandbox.Snapshot(w.box.Dir)
	for path := range tree {
		if !strings.HasSuffix(path, ".md") {
			delete(tree, path)
		}
	}
	return tree
}

func (w *world) callManager(arguments string) error {
	w.manager.before = w.markdownFiles()
	result, err := w.host.Manage(w.ctx, json.RawMessage(fill(arguments, map[string]string{"PROJECT": w.project})))
	w.manager.formerAnswer, w.manager.answer = w.manager.answer, result.Text
	return err
}

func (w *world) callManagerWith(arguments, overrides string) error {
	var merged, more contract.Object
	if err := errors.Join(json.Unmarshal([]byte(arguments), &merged), json.Unmarshal([]byte(overrides), &more)); err != nil {
		return err
	}
	maps.Copy(merged, more)
	encoded, err := json.Marshal(merged)
	if err != nil {
		return err
	}
	return w.callManager(string(encoded))
}

func (w *world) rename(skill *fixture.Skill, to string) error {
	skill.Name = to
	return w.save(skill)
}

// locate finds a skill's file in a root, as a folder or flat.
func locate(dir, name string) (path string, found bool) {
	for _, path := range []string{filepath.Join(dir, name, contract.SkillFile), filepath.Join(dir, name+".md")} {
		if sandbox.ReadFile(path) != "" {
			return path, true
		}
	}
	return "", false
}

func (w *world) hasValidFile(dir, name string) error {
	skill := w.skill(name)
	path, found := locate(w.path(dir), name)
	if !found {
		return outcome.Fail(filepath.Join(dir, name, contract.SkillFile), "no such file; the manager said: "+w.manager.answer, "%s has no file for %s", dir, name)
	}
	skill.Path = path
	if err := w.fileSays(name, "name", name); err != nil {
		return err
	}
	if err := w.fileSays(name, "description", skill.Description); err != nil {
		return err
	}
	return hasBody(skill)
}

func readSkill(path string) (contract.SkillText, error) {
	text := sandbox.ReadFile(path)
	file, err := contract.ParseSkill([]byte(text))
	if err != nil {
		return file, outcome.Fail("frontmatter that YAML reads", orMissing(text), "%s is no valid skill file: %v", path, err)
	}
	return file, nil
}

// fileSays takes an empty value for the absence of the key.
func (w *world) fileSays(name, key, want string) error {
	file, err := readSkill(w.skill(name).Path)
	if got := strings.TrimSpace(file.Value(key)); err == nil && got != want {
		return outcome.Fail(key+": "+orMissing(want), key+": "+orMissing(got), "the file of %s has a wrong %s", name, key)
	}
	return err
}

func hasBody(skill *fixture.Skill) error {
	file, err := readSkill(skill.Path)
	if err == nil && (!strings.Contains(file.Body, strings.TrimSpace(skill.Body())) || skill.Traces(file.Body) != 1) {
		return outcome.Fail(skill.Body(), orMissing(file.Body), "the file of %s has another body", skill.Name)
	}
	return err
}
