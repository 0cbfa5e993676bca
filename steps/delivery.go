package steps

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
)

// healthyTurns is how the host behaves while its catalogues work.
type healthyTurns struct {
	said string
	took time.Duration
}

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
		define(`the host has served {text} on healthy turns`, w.servesWhileHealthy),
		define(`the host serves {text}, and says something that it did not say on a healthy turn`, w.reportsOutage),
		define(`the host's stderr and log do not show the API key`, func() error {
			if strings.Contains(w.said(), w.host.APIKey) {
				return outcome.Fail("no API key", w.said(), "the host wrote its API key to its stderr or log")
			}
			return nil
		}),
	}
}

// said is all that the host has told its operator.
func (w *world) said() string { return w.host.Stderr() + "\n" + w.host.Logs() }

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

// servesWhileHealthy times the second turn, which no longer pays for a first start.
func (w *world) servesWhileHealthy(name string) error {
	for range 2 {
		began := time.Now()
		if err := w.serves(w.host, w.skill(name)); err != nil {
			return err
		}
		w.healthy = healthyTurns{said: w.said(), took: time.Since(began)}
	}
	return nil
}

var (
	token = regexp.MustCompile(`[\pL\pN]+`)
	// varying matches what differs between any two turns: times, counts, units and random ids.
	varying = regexp.MustCompile(`\pN|^[a-fA-F]+$|^[a-zA-Zµ]{1,2}$`)
)

func steadyWords(text string) []string {
	return slices.DeleteFunc(token.FindAllString(text, -1), varying.MatchString)
}

// reportsOutage judges no wording: any word that two healthy turns on the same prompt did not bring will do.
func (w *world) reportsOutage(name string) error {
	if err := w.serves(w.host, w.skill(name)); err != nil {
		return err
	}
	if err := w.faultWasMet("the host never asked the hub"); err != nil {
		return err
	}
	usual := steadyWords(w.healthy.said)
	return w.settle(func() error {
		if slices.ContainsFunc(steadyWords(w.said()), func(word string) bool { return !slices.Contains(usual, word) }) {
			return nil
		}
		return outcome.Fail("a message about the hub, on this turn only", orMissing(strings.TrimSpace(w.said())), "the host says no more about an outage than about a healthy turn")
	})
}
