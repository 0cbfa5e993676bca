package steps

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
)

func (w *world) servingSteps() []definition {
	return []definition{
		define(`the {who} serves {text}`, func(who, name string) error { return w.serves(w.party(who), w.skill(name)) }),
		define(`the {who} no longer serves {text}`, w.noLongerServes),
		define(`the host serves {text} from disk, exactly once`, func(name string) error { return w.servesOnceFromDisk(w.skill(name)) }),
		define(`the host serves {text} under the name {text}`, w.servesUnderName),
		define(`the host serves {text} under the specified heading, with its directory`, w.servesInForm),
		define(`the host serves the old version of {text}`, func(name string) error {
			_, err := w.servedEdition(w.host, w.skill(name).Previous)
			return err
		}),
		define(`the host serves the old version of {text}, exactly once`, func(name string) error { return w.servesOnceFromDisk(w.skill(name).Previous) }),
		define(`the host serves only the new version of {text}`, w.servesOnlyNew),
		define(`the host does not serve two versions of {text} at once`, w.servesOneVersion),
	}
}

func notServed(p *party, skill *fixture.Skill, served string) error {
	return outcome.Fail("the body of "+skill.Name, describe(served), "the %s did not serve %s", p.Role, skill.Name)
}

// serves takes the catalogue's own copy of a skill as well as the file.
func (w *world) serves(p *party, skill *fixture.Skill) error {
	served, err := w.ask(p, skill.Prompt)
	if err != nil || skill.Offer != nil && skill.Offer.OtherCanary != "" && strings.Contains(served, skill.Offer.OtherCanary) {
		return err
	}
	return w.holdsEdition(p, skill, served)
}

// servedEdition takes a turn that must serve this very edition.
func (w *world) servedEdition(p *party, skill *fixture.Skill) (string, error) {
	served, err := w.ask(p, skill.Prompt)
	if err != nil {
		return "", err
	}
	return served, w.holdsEdition(p, skill, served)
}

func (w *world) holdsEdition(p *party, skill *fixture.Skill, served string) error {
	switch named := sectionsNamed(served, skill.Name); {
	case strings.Contains(served, skill.Canary):
		return nil
	case len(named) == 0:
		return notServed(p, skill, served)
	case w.live():
		return outcome.Inconclusive("the %s named %s without its text, which may be too long for its channel", p.Role, skill.Name)
	default:
		return outcome.Fail("a body that ends in "+skill.Canary, named[0].Text, "the %s served %s with another body", p.Role, skill.Name)
	}
}

func sectionsNamed(served, name string) []contract.Section {
	return slices.DeleteFunc(contract.Sections(served), func(s contract.Section) bool { return s.Name != name })
}

// noLongerServes has two controls: the same skill was served before, and a turn works after.
func (w *world) noLongerServes(who, name string) error {
	p, skill := w.party(who), w.skill(name)
	if !w.seen[skill] {
		return fmt.Errorf("the scenario never showed %s served", name)
	}
	served, err := w.ask(p, skill.Prompt)
	if err != nil {
		return err
	}
	if skill.Traces(served) > 0 || w.rival != nil && w.rival.Traces(served) > 0 {
		return outcome.Fail("no "+name, describe(served), "the %s still serves %s", who, name)
	}
	return w.serves(p, p.bystanders[0])
}

func (w *world) servesOnceFromDisk(skill *fixture.Skill) error {
	served, err := w.servedEdition(w.host, skill)
	if err != nil {
		return err
	}
	want := fmt.Sprintf("one heading, %s [local/%[1]s]", skill.Name)
	named := sectionsNamed(served, skill.Name)
	if w.live() {
		// A live hub may hold other skills of the same name.
		named = slices.DeleteFunc(named, func(s contract.Section) bool { return skill.Traces(s.Text) == 0 })
	}
	switch {
	case skill.Traces(served) > 1 || len(named) > 1:
		return outcome.Fail(want, describe(served), "the host served %s more than once", skill.Name)
	case len(named) == 0 || !named[0].FromDisk():
		return outcome.Fail(want, describe(served), "the host did not serve %s under a local heading", skill.Name)
	}
	return nil
}

func (w *world) servesUnderName(name, shown string) error {
	skill := w.skill(name)
	served, err := w.servedEdition(w.host, skill)
	if err == nil && !slices.ContainsFunc(sectionsNamed(served, shown), func(s contract.Section) bool { return skill.Traces(s.Text) > 0 }) {
		return outcome.Fail("the heading "+shown, describe(served), "the host served the skill under another name")
	}
	return err
}

func (w *world) servesInForm(name string) error {
	skill := w.skill(name)
	served, err := w.servedEdition(w.host, skill)
	if err != nil {
		return err
	}
	before, _, _ := strings.Cut(strings.ReplaceAll(served, "/`", "`"), skill.Canary)
	for _, line := range []string{
		fmt.Sprintf("### Skill: %s  [local/%[1]s]", name),
		fmt.Sprintf("**Skill directory**: `%s`", filepath.Dir(skill.Path)),
	} {
		if !strings.Contains(before, line) {
			return outcome.Fail(line, served, "the served text lacks a specified line before the body")
		}
	}
	return nil
}

func (w *world) servesOnlyNew(name string) error {
	served, err := w.servedEdition(w.host, w.skill(name))
	if err != nil {
		return err
	}
	return atMostOne(w.skill(name), served)
}

func (w *world) servesOneVersion(name string) error {
	served, err := w.ask(w.host, w.skill(name).Prompt)
	if err != nil {
		return err
	}
	return atMostOne(w.skill(name), served)
}

func atMostOne(skill *fixture.Skill, served string) error {
	if skill.Traces(served) > 1 {
		return outcome.Fail("one version of "+skill.Name, describe(served), "the host served two versions of %s at once", skill.Name)
	}
	return nil
}
