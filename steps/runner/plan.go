// Package runner decides which cases a run has, runs them, and makes the record.
package runner

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps"
	"github.com/skillconform/skillconform/steps/story"
	"github.com/skillconform/skillconform/steps/suite"
)

// Case is a scenario on a host in a mode, or a story.
type Case struct {
	Scenario *steps.Scenario
	Host     *hostfile.Host
	// Peer is set for a pair.
	Peer *hostfile.Host
	Mode driver.Mode

	Story *story.Story
	// profile is a story's, which takes it from its first requirement.
	profile string
}

// ID is the case as a report names it.
func (c Case) ID() reports.Case {
	if c.Story != nil {
		return reports.Case{Kind: reports.KindStory, Profile: c.profile, Requirement: c.Story.Requirements[0], Scenario: c.Story.Name}
	}
	id := reports.Case{
		Kind: reports.KindScenario, Host: c.Host.Name, Peer: hostfile.PartnerName, Mode: string(c.Mode),
		Profile: c.Scenario.Profile, Requirement: c.Scenario.Requirement, Scenario: c.Scenario.Name,
	}
	if c.Peer != nil {
		id.Kind, id.Peer = reports.KindPair, c.Peer.Name
	}
	return id
}

// Selection is what the user asked for. An empty field selects all.
type Selection struct {
	Hosts []*hostfile.Host
	// Profiles take the place of those that each host claims.
	Profiles []string
	Only     []string
	Scenario string
	Mode     driver.Mode
	// Stories adds the scripts, which are about the simulated hosts.
	Stories bool
	// WithModel is set when a model is in every host's loop.
	WithModel bool
}

// Plan is what will run, and what will not.
type Plan struct {
	Cases  []Case
	NotRun []reports.NotRun
	Hosts  []reports.Host
	// Requirements are all those of the profiles under test.
	Requirements []reports.Requirement
}

// NewPlan checks the whole selection before anything runs.
func NewPlan(all *suite.Suite, s Selection) (*Plan, error) {
	if err := s.check(all); err != nil {
		return nil, err
	}
	plan := &Plan{}
	for _, host := range s.Hosts {
		plan.addHost(all, s, host)
	}
	for _, r := range all.Requirements {
		if slices.ContainsFunc(plan.Hosts, func(h reports.Host) bool { return slices.Contains(h.Profiles, r.Profile) }) {
			plan.Requirements = append(plan.Requirements, r)
		}
	}
	for _, story := range all.Stories {
		first, _ := all.Requirement(story.Requirements[0])
		if s.Stories && s.Mode == "" && slices.Contains(plan.Hosts[0].Profiles, first.Profile) && s.selects(first.ID, story.Name) {
			plan.Cases = append(plan.Cases, Case{Story: story, profile: first.Profile})
		}
	}
	if len(plan.Cases) == 0 {
		return nil, plan.emptiness(s)
	}
	return plan, nil
}

func (s Selection) check(all *suite.Suite) error {
	var err error
	for _, profile := range s.Profiles {
		if !slices.Contains(hostfile.Profiles, profile) {
			err = errors.Join(err, fmt.Errorf("--profile %s: the profiles are %s", profile, strings.Join(hostfile.Profiles, ", ")))
		}
	}
	for _, id := range s.Only {
		if r, known := all.Requirement(id); !known {
			err = errors.Join(err, fmt.Errorf("--only %s: there is no such requirement; skillconform list shows them", id))
		} else if s.Profiles != nil && !slices.Contains(s.Profiles, r.Profile) {
			err = errors.Join(err, fmt.Errorf("--only %s: it belongs to the profile %s, which --profile leaves out", id, r.Profile))
		}
	}
	if s.Mode != "" && !slices.Contains(driver.Modes, s.Mode) {
		err = errors.Join(err, fmt.Errorf("--mode %s: want auto or on_demand", s.Mode))
	}
	for i, host := range s.Hosts {
		if slices.ContainsFunc(s.Hosts[:i], func(other *hostfile.Host) bool { return other.Name == host.Name }) {
			err = errors.Join(err, fmt.Errorf("two hosts are named %q: give each its own name", host.Name))
		}
	}
	return err
}

func (s Selection) selects(requirement, name string) bool {
	return (s.Only == nil || slices.Contains(s.Only, requirement)) && (s.Scenario == "" || s.Scenario == name)
}

// profilesOf lets an id that is asked for bring its profile, claimed or not.
func (s Selection) profilesOf(all *suite.Suite, host *hostfile.Host) []string {
	wanted := s.Profiles
	if wanted == nil {
		for _, id := range s.Only {
			r, _ := all.Requirement(id)
			wanted = append(wanted, r.Profile)
		}
	}
	if wanted == nil {
		return host.Profiles
	}
	return slices.DeleteFunc(slices.Clone(hostfile.Profiles), func(profile string) bool { return !slices.Contains(wanted, profile) })
}

func (p *Plan) addHost(all *suite.Suite, s Selection, host *hostfile.Host) {
	entry := reports.Host{Name: host.Name, Version: host.Version, Simulated: host.Simulated, Profiles: s.profilesOf(all, host)}
	for _, mode := range driver.Modes {
		if wiring, has := host.Modes[mode]; has {
			entry.Modes = append(entry.Modes, reports.Mode{Name: string(mode), Driver: string(wiring.Driver)})
		}
		for _, scenario := range all.Scenarios {
			if slices.Contains(entry.Profiles, scenario.Profile) && scenario.Needs.InMode(mode) {
				p.add(all, s, Case{Scenario: scenario, Host: host, Mode: mode})
			} else if slices.Contains(entry.Profiles, scenario.Profile) && scenario.Needs.Has(steps.NeedsPrompt) {
				p.NotRun = append(p.NotRun, reports.NotRun{
					Case: Case{Scenario: scenario, Host: host, Mode: mode}.ID(), Without: "slash commands", Reason: "a tool sees the model's query, and not what the user typed",
				})
			}
		}
	}
	p.Hosts = append(p.Hosts, entry)
}

func (p *Plan) add(all *suite.Suite, s Selection, c Case) {
	without, reason := c.Scenario.Needs.Lacks(c.Host, c.Mode)
	switch {
	case without != "":
	case c.Scenario.Needs.Has(steps.NeedsModel) && !s.WithModel && c.Host.Modes[c.Mode].Driver != driver.Agent:
		without, reason = "model", "no model is in the loop: add --model scripted, or a model's URL"
	case !s.selects(c.Scenario.Requirement, c.Scenario.Name) || s.Mode != "" && s.Mode != c.Mode:
		reason = "not selected"
	}
	if reason != "" {
		p.NotRun = append(p.NotRun, reports.NotRun{Case: c.ID(), Reason: reason, Without: without})
		return
	}
	p.Cases = append(p.Cases, c)
	for _, peer := range s.Hosts {
		if c.Scenario.Pair && peer != c.Host && slices.Contains(s.profilesOf(all, peer), c.Scenario.Profile) {
			c.Peer = peer
			p.Cases = append(p.Cases, c)
		}
	}
}

// emptiness explains a selection that leaves nothing to run.
func (p *Plan) emptiness(s Selection) error {
	message := "the selection matches no scenario"
	for _, left := range p.NotRun {
		if s.selects(left.Requirement, left.Scenario) && (s.Mode == "" || string(s.Mode) == left.Mode) {
			return fmt.Errorf("%s that applies: %s", message, left.Reason)
		}
	}
	return errors.New(message + "; skillconform list shows them")
}
