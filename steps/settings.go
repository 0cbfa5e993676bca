package steps

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/outcome"
)

var blanks = map[string]*string{"unset": nil, "empty": new(""), "only spaces": new("  ")}

func (w *world) settingSteps() []definition {
	return []definition{
		define(`the host's own directory is configured as a relative path`, func() error { return w.moveOwnDir("my-skills") }),
		define(`the host's own directory moves`, func() error { return w.moveOwnDir(filepath.Join(w.box.Dir, "host", "moved")) }),
		define(`the host's own directory has "é", "技" and "&" in its path`, func() error {
			return w.moveOwnDir(filepath.Join(w.box.Dir, "host", "café-技&co"))
		}),
		define(`the user turns sharing off`, func() error {
			w.host.Share = false
			return nil
		}),
		define(`the host may serve 3 skills on a turn`, func() error {
			w.host.TopK = 3
			return nil
		}),
		define(`SKILLSEARCH_HOME is (unset|empty|only spaces), so that the root is ~/\.evermind-skillsearch`, func(blank string) error {
			return w.setRoot(blanks[blank], "~/.evermind-skillsearch")
		}),
		define(`SKILLSEARCH_HOME is typed as {text}`, func(root string) error { return w.setRoot(&root, root) }),
		define(`([A-Z_]+) is {text}`, func(name, value string) error {
			if strings.HasPrefix(value, "~/") {
				value = w.path(value)
			}
			w.host.Variables[name] = &value
			return nil
		}),
		define(`with SKILLSEARCH_SKILLS_DIRS (empty|only spaces), the host registers and serves as it does with the variable unset`, w.blankIsUnset),
	}
}

func (w *world) setRoot(variable *string, root string) error {
	w.host.Variables[hostfile.VarHome], w.box.Root = variable, w.path(root)
	return os.MkdirAll(w.box.Skills(), 0o755)
}

func (w *world) moveOwnDir(to string) error {
	from := w.host.OwnPath()
	w.host.OwnDir = to
	return move(from, w.host.OwnPath())
}

// blankIsUnset compares two runs, since only the host knows its default directory.
func (w *world) blankIsUnset(blank string) error {
	unset, err := w.conductWith(nil)
	if err != nil {
		return err
	}
	got, err := w.conductWith(blanks[blank])
	if err == nil && got != unset {
		return outcome.Fail(unset, got, "the host takes a blank SKILLSEARCH_SKILLS_DIRS for a setting")
	}
	return err
}

func (w *world) conductWith(skillsDirs *string) (string, error) {
	w.host.Restart()
	w.host.Variables[hostfile.VarSkillsDirs] = skillsDirs
	if err := os.RemoveAll(w.box.Registry()); err != nil {
		return "", err
	}
	var conduct string
	for _, skill := range w.skills {
		served, err := w.ask(w.host, skill.Prompt)
		if err != nil {
			return "", err
		}
		conduct += fmt.Sprintf("serves %s: %t\n", skill.Name, skill.Traces(served) > 0)
	}
	registry, err := w.readRegistry(contract.ParseRegistry)
	for _, entry := range registry.Hosts {
		conduct += fmt.Sprintf("registers %q\n", entry.Dir)
	}
	return conduct, err
}
