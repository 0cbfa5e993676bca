package steps

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/contract"
	"github.com/skillconform/skillconform/steps/fixture"
	"github.com/skillconform/skillconform/steps/outcome"
)

func (w *world) turnSteps() []definition {
	return []definition{
		define(`the host is running`, w.turnWorks),
		define(`the host's next turn works`, w.turnWorks),
		define(`the {who} takes a turn`, w.takesTurn),
		define(`the host is asked about {text}`, func(name string) error {
			_, err := w.turn(w.host, w.skill(name).Prompt)
			return err
		}),
		define(`the {who} restarts`, func(who string) error {
			w.party(who).Restart()
			return nil
		}),
	}
}

func (w *world) turnWorks() error { return w.serves(w.host, w.host.bystanders[0]) }

func (w *world) takesTurn(who string) error {
	_, err := w.ask(w.party(who), w.party(who).bystanders[0].Prompt)
	return err
}

// ask takes a turn that must reach the model, and returns what was served.
func (w *world) ask(p *party, prompt string) (served string, err error) {
	reply, err := w.turn(p, prompt)
	if err == nil && reply.Blocked {
		err = outcome.Fail("the prompt reaches the model", "the user was shown: "+reply.ToUser, "the %s kept an ordinary prompt from the model", p.Role)
	}
	return p.Served(reply), err
}

func (w *world) turn(p *party, prompt string) (driver.Reply, error) {
	reply, err := p.Turn(w.ctx, prompt)
	return reply, w.review(p, prompt, reply, err)
}

// review holds what is true of every turn, and keeps what later steps need of it.
func (w *world) review(p *party, prompt string, reply driver.Reply, err error) error {
	if _, broke := errors.AsType[*driver.HostError](err); broke && p.Host == w.Partner {
		return fmt.Errorf("the kit's own partner broke: %s", err.Error())
	}
	if err != nil {
		return err
	}
	served := p.Served(reply)
	if p == w.host {
		w.last, w.session = reply, w.session+served
		w.queried = w.queried || w.Model != nil && len(reply.Queries) > 1 ||
			slices.ContainsFunc(reply.Queries, func(query string) bool { return query != prompt })
	}
	for _, skill := range w.skills {
		w.seen[skill] = w.seen[skill] || skill.Traces(served) > 0
	}
	switch {
	case p.Mode == driver.Auto || reply.Blocked:
	case !reply.ToolOffered:
		return outcome.Fail("the tool skill_search", "no such tool", "the %s offers no skill_search in on_demand", p.Role)
	case len(reply.Queries) == 0:
		return outcome.Inconclusive("the model never called skill_search")
	}
	// A host that serves all it can find would pass each "is served". A poor ranker serves some bystanders, never all.
	for _, set := range w.bystanders {
		if !w.live() && !slices.ContainsFunc(set, func(s *fixture.Skill) bool { return s.Traces(served) == 0 }) {
			return outcome.Fail(fmt.Sprintf("at most %d skills, and those that match", p.TopK), describe(served), "the %s serves skills whatever the prompt", p.Role)
		}
	}
	return nil
}

// command runs one that the host declares, about a skill if one is given.
func (w *world) command(p *party, name string, skill *fixture.Skill) (driver.Output, error) {
	values := hostfile.Values{}
	if skill != nil {
		values["ORIGIN"], values["CATALOG_ID"] = hostfile.Text(w.kept[skill].Origin()), hostfile.Text(skill.Offer.ID)
	}
	output, _, err := p.Run(w.ctx, p.Host.Commands[name], values)
	return output, err
}

// describe sums up served text for the "got" of a result.
func describe(served string) string {
	var headings []string
	for _, section := range contract.Sections(served) {
		headings = append(headings, fmt.Sprintf("%s [%s]", section.Name, section.ID))
	}
	switch served = strings.TrimSpace(served); {
	case headings != nil:
		return "served " + strings.Join(headings, ", ")
	case served != "":
		return fmt.Sprintf("no skill, only the text %.200q", served)
	}
	return "nothing was served"
}
