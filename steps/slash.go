package steps

import (
	"errors"
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/steps/outcome"
)

// blockingStatus is the exit status with which a hook keeps a prompt from the model and shows its stderr.
const blockingStatus = 2

func (w *world) slashSteps() []definition {
	return []definition{
		define(`the user types {text}`, w.userTypes, NeedsPrompt),
		define(`nothing reaches the model`, func() error {
			if !w.last.Blocked {
				return outcome.Fail("an answer to the user alone", "the prompt went on to the model, and "+describe(w.last.Injected), "the command reached the model")
			}
			return nil
		}),
		define(`the user is shown {text}`, func(text string) error {
			if !strings.Contains(w.last.ToUser, text) {
				return outcome.Fail(text, orMissing(w.last.ToUser), "the user is not shown %q", text)
			}
			return nil
		}),
		define(`a bare /skills gets another answer`, w.isNotTheList),
		define(`a \.dsh/skills directory has a skill {text} described as {text}`, w.wasCreated),
	}
}

func (w *world) userTypes(prompt string) error {
	_, err := w.turn(w.host, prompt)
	failure, broke := errors.AsType[*driver.HostError](err)
	if broke && failure.Status == blockingStatus && w.host.Driver() == driver.Hook && strings.HasPrefix(prompt, "/skills") {
		w.last = driver.Reply{Blocked: true, ToUser: failure.Stderr}
		return nil
	}
	return err
}

// isNotTheList is needed because the list has every description, and every root that holds a skill.
func (w *world) isNotTheList() error {
	answer := w.last.ToUser
	if err := w.userTypes("/skills"); err != nil || w.last.ToUser != answer {
		return err
	}
	return outcome.Fail("an answer to the command", answer, "the host answers the command with its list of skills")
}

// wasCreated takes either scope, since the default is the host's setting.
func (w *world) wasCreated(name, description string) error {
	for _, dir := range []string{"~/.dsh/skills", "./.dsh/skills"} {
		if path, found := locate(w.path(dir), name); found {
			file, err := readSkill(path)
			if err == nil && (file.Value("name") != name || strings.TrimSpace(file.Value("description")) != description) {
				return outcome.Fail(name+": "+description, file.Value("name")+": "+file.Value("description"), "the new skill has another name or description")
			}
			return err
		}
	}
	return outcome.Fail("a file for "+name, "none; the user was shown: "+w.last.ToUser, "no skill was created")
}
