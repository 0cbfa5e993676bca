package steps

import (
	"errors"
	"fmt"
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
)

func (w *world) deliverySteps() []definition {
	return []definition{
		define(`a model that is asked for the house code of {text} replies with it`, w.modelAnswers, NeedsModel),
		define(`the host serves nothing for an unrelated prompt, and reports no error`, w.missIsQuiet),
		define(`in auto the host offers no skill_search, and stays alive`, w.offersNoTool, needsToolList),
		define(`in on_demand the host injects nothing about {text}`, w.injectsNothing, needsInjection),
		define(`the user misspells the mode as {text}`, func(mode string) error {
			w.host.ModeName = mode
			return nil
		}),
		define(`the host refuses to load, or names {text} on its stderr or in its log`, w.noticesMisspelling),
		define(`the body of {text} has rules, a heading and code`, func(name string) error {
			w.skill(name).Markdown = "Opening remark.\n\n---\n\nkey: value\n\n---\n\n## Détails <b> & more\n\n```sh\n\techo \"a\\b\"\n```\n\n"
			return w.save(w.skill(name))
		}),
		define(`the host serves the whole body of {text}`, w.servesWholeBody),
		define(`four skills in the host's own directory are on the subject of {text}`, func(name string) error {
			return w.plantAlike(name, w.host.OwnPath(), nil, "alike-one", "alike-two", "alike-three", "alike-four")
		}),
		define(`the host serves some of them, and no more than TOP_K`, w.servesSomeAlike),
	}
}

// said is all that the host has told its operator.
func (w *world) said() string { return strings.Join(w.host.Streams(), "\n") }

func (w *world) modelAnswers(name string) error {
	skill := *w.skill(name)
	skill.Prompt += ". Which code does our house use?"
	if err := w.serves(w.host, &skill); err != nil || w.Model == nil {
		return err
	}
	if !strings.Contains(strings.ToLower(w.last.Answer), skill.Canary) {
		return outcome.Inconclusive("the host served the skill, and the model replied without its facts: %.200q", w.last.Answer)
	}
	return nil
}

func (w *world) missIsQuiet() error {
	served, err := w.ask(w.host, fixture.Unrelated)
	switch {
	case err != nil:
		return err
	case w.last.ToolError:
		return outcome.Fail("an ordinary result", "an error: "+served, "the tool answers a miss with an error")
	case contract.Sections(served) != nil || strings.Contains(served, fixture.CanaryLabel):
		return outcome.Fail("nothing", describe(served), "the host served a skill for a prompt that matches none")
	}
	return nil
}

// otherChannel turns to the process of the other mode, while the host is still told the mode under test.
func (w *world) otherChannel(of driver.Mode) {
	w.host.Restart()
	w.host.Mode, w.host.ModeName, w.host.Model = of, string(w.host.Mode), nil
}

func (w *world) offersNoTool() (err error) {
	reply := w.last
	if w.host.Driver() != driver.Agent {
		w.otherChannel(driver.OnDemand)
		// The second request shows that the server outlived the first.
		for range 2 {
			if reply, err = w.host.Turn(w.ctx, w.host.bystanders[0].Prompt); err != nil {
				return err
			}
		}
	}
	if reply.ToolOffered {
		return outcome.Fail("no skill_search", "skill_search is offered", "the host offers skill_search in auto")
	}
	return nil
}

func (w *world) injectsNothing(name string) (err error) {
	skill, reply := w.skill(name), w.last
	if w.host.Driver() != driver.Agent {
		w.otherChannel(driver.Auto)
		if reply, err = w.host.Turn(w.ctx, skill.Prompt); err != nil {
			return err
		}
	}
	if skill.Traces(reply.Injected) > 0 {
		return outcome.Fail("nothing injected", describe(reply.Injected), "the host injects skills in on_demand")
	}
	return nil
}

func (w *world) noticesMisspelling(mode string) error {
	w.host.Model = nil
	_, err := w.host.Turn(w.ctx, w.host.bystanders[0].Prompt)
	if failure, ok := errors.AsType[*driver.HostError](err); ok && failure.Trouble == driver.Exited {
		return nil
	}
	return w.settle(func() error {
		if strings.Contains(w.said(), mode) {
			return nil
		} else if err != nil {
			return err
		}
		return outcome.Fail(mode+" on stderr or in a log", orMissing(strings.TrimSpace(w.said())), "the host loads with a misspelt mode and does not say so")
	})
}

func (w *world) servesWholeBody(name string) error {
	skill := w.skill(name)
	served, err := w.ask(w.host, skill.Prompt)
	if err == nil && !strings.Contains(served, strings.TrimSpace(skill.Body())) {
		return outcome.Fail(skill.Body(), orMissing(served), "the host did not serve the whole body of %s as it is", name)
	}
	return err
}

// plantAlike puts skills of one subject into a directory.
func (w *world) plantAlike(subject, dir string, keys []string, names ...string) (err error) {
	for _, name := range names {
		skill := fixture.About(name, w.skill(subject).Description)
		skill.Keys = keys
		w.alike = append(w.alike, skill)
		err = errors.Join(err, w.put(skill, dir))
	}
	return err
}

func (w *world) servesSomeAlike() error {
	served, err := w.ask(w.host, w.alike[0].Prompt)
	count := 0
	for _, skill := range w.alike {
		count += skill.Traces(served)
	}
	switch {
	case err != nil:
		return err
	case count > w.host.TopK:
		return outcome.Fail(fmt.Sprint("at most ", w.host.TopK), describe(served), "the host serves more than TOP_K skills")
	case count == 0:
		return notServed(w.host, w.alike[0], served)
	}
	return nil
}
