package steps

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/steps/outcome"
)

func (w *world) dependencySteps() []definition {
	return []definition{
		define(`{text} is loaded`, func(name string) error { return w.holdsEdition(w.host, w.skill(name), w.host.Served(w.last)) }),
		define(`{text} is not loaded`, w.isNotLoaded),
		define(`exactly these are loaded, in this order: {text}`, w.loadedInOrder),
		define(`the host refuses {text}, and shows the chain {text}`, w.refusesChain),
		define(`a session begins`, func() error {
			if w.host.Session, w.session = uuid.NewString(), ""; w.host.Driver() == driver.MCP {
				w.host.Restart()
			}
			return nil
		}, needsSession),
		define(`{text} is given by name and path only`, w.givenByPath),
		define(`the session has had the body of {text} exactly once`, func(name string) error {
			if count := w.skill(name).Traces(w.session); count != 1 {
				return outcome.Fail("the body once", fmt.Sprint("the body ", count, " times"), "the session did not get the body of %s exactly once", name)
			}
			return nil
		}),
	}
}

func (w *world) isNotLoaded(name string) error {
	if !w.seen[w.skill(name)] {
		return fmt.Errorf("the scenario never showed %s loaded", name)
	}
	if served := w.host.Served(w.last); w.skill(name).Traces(served) > 0 {
		return outcome.Fail("no "+name, describe(served), "the host loaded %s", name)
	}
	return w.turnWorks()
}

func (w *world) loadedInOrder(want string) error {
	served := w.host.Served(w.last)
	names := map[int]string{}
	for name, skill := range w.skills {
		for _, at := range regexp.MustCompile(skill.Canary).FindAllStringIndex(served, -1) {
			names[at[0]] = name
		}
	}
	var got []string
	for _, at := range slices.Sorted(maps.Keys(names)) {
		got = append(got, names[at])
	}
	if strings.Join(got, ", ") != want {
		return outcome.Fail(want, orMissing(strings.Join(got, ", ")), "the host did not load the skill and its dependencies, each once and in order")
	}
	return nil
}

// refusesChain takes the message in any channel and any wording, with the names close together and in order, from either end.
func (w *world) refusesChain(name, chain string) error {
	reply, err := w.turn(w.host, w.skill(name).Prompt)
	if err != nil {
		return err
	}
	names, served := strings.Split(chain, ", "), w.host.Served(reply)
	if w.skill(name).Traces(served) > 0 {
		return outcome.Fail("a refusal", describe(served), "the host loaded %s, although its chain is broken", name)
	}
	backward := slices.Clone(names)
	slices.Reverse(backward)
	shown := regexp.MustCompile(`(?s)` + strings.Join(names, `.{1,60}`) + "|" + strings.Join(backward, `.{1,60}`))
	return w.settle(func() error {
		if told := served + "\n" + reply.ToUser + "\n" + w.said(); !shown.MatchString(told) {
			return outcome.Fail(strings.Join(names, " → "), orMissing(strings.TrimSpace(told)), "the host does not show the chain")
		}
		return nil
	})
}

func (w *world) givenByPath(name string) error {
	skill, served := w.skill(name), w.host.Served(w.last)
	switch dir := filepath.Dir(skill.Path); {
	case skill.Traces(served) > 0:
		return outcome.Fail("name and path", "the body", "the host sent the body of %s twice in one session", name)
	case !strings.Contains(served, dir):
		return outcome.Fail(dir, served, "the host does not point to %s", name)
	}
	return nil
}
