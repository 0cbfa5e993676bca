// Package selftest proves that the scenarios can fail, by running them on hosts that are known to be faulty.
package selftest

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps"
	"github.com/skillconform/skillconform/steps/runner"
	"github.com/skillconform/skillconform/steps/suite"
)

// Defect is a host with one mistake.
type Defect struct {
	Name, Summary string
	Host          *hostfile.Host
	Mode          driver.Mode
	// Breaks are the requirements that must FAIL, and Control is one that must PASS.
	Breaks  []string
	Control string
	// Patience, if set, is the timeout of a turn in Breaks, where the host is expected to hang.
	Patience time.Duration
}

// Impostor is a host that is wrong as a whole. It is tried in all its modes, and catches no scenario.
type Impostor struct {
	Name, Summary string
	Host          *hostfile.Host
	// Useless ones may pass no scenario. The others may earn no certificate.
	Useless bool
}

// Selection narrows a self-test. An empty field selects all.
type Selection struct {
	Profiles, Only []string
	// Names are of defects and impostors.
	Names []string
}

// Plan is what a self-test runs.
type Plan struct {
	Cases []runner.Case

	trials    []trial
	impostors []audition
	// wanted are the scenarios that some defect must fail.
	wanted []*steps.Scenario
	// whole is set when nothing is left out. Scenarios share sentences, so only then is each sentence's defect there.
	whole bool
}

// span is a run of the plan's cases, and of their results.
type span struct{ start, end int }

type trial struct {
	Defect
	// broken has a span for each of Breaks.
	broken  []span
	control span
}

type audition struct {
	Impostor
	plan *runner.Plan
	span
}

// NewPlan checks the selection, and every requirement that a selected defect names.
func NewPlan(all *suite.Suite, defects []Defect, impostors []Impostor, s Selection) (*Plan, error) {
	ids, err := Requirements(all, s.Profiles, s.Only)
	if err = errors.Join(err, s.checkNames(defects, impostors)); err != nil {
		return nil, err
	}
	p := &Plan{whole: s.Profiles == nil && s.Only == nil && s.Names == nil}
	for _, d := range defects {
		if _, unknown := Requirements(all, nil, d.Breaks); unknown != nil || len(d.Breaks) == 0 {
			return nil, fmt.Errorf("the defect %s must break some requirements of the specification, but lists %q", d.Name, d.Breaks)
		}
		d.Breaks = slices.DeleteFunc(slices.Clone(d.Breaks), func(id string) bool { return !slices.Contains(ids, id) })
		if len(d.Breaks) > 0 && (s.Names == nil || slices.Contains(s.Names, d.Name)) {
			err = errors.Join(err, p.addDefect(all, d))
		}
	}
	// A certificate is for a whole profile, so a few ids bring no impostor of themselves.
	for _, impostor := range impostors {
		if s.Names == nil && s.Only == nil || slices.Contains(s.Names, impostor.Name) {
			err = errors.Join(err, p.addImpostor(all, impostor, ids))
		}
	}
	if s.Names == nil {
		p.wanted = slices.DeleteFunc(slices.Clone(all.Scenarios), func(sc *steps.Scenario) bool { return !slices.Contains(ids, sc.Requirement) })
	} else if len(p.Cases) == 0 && err == nil {
		err = errors.New("no named defect breaks a selected requirement; skillconform list shows which do")
	}
	return p, err
}

// Requirements returns the ids that --profile and --only select. Each word of theirs must select one.
func Requirements(all *suite.Suite, profiles, only []string) (ids []string, err error) {
	var found []string
	for _, r := range all.Requirements {
		if (profiles == nil || slices.Contains(profiles, r.Profile)) && (only == nil || slices.Contains(only, r.ID)) {
			ids, found = append(ids, r.ID), append(found, r.ID, r.Profile)
		}
	}
	idle := slices.DeleteFunc(slices.Concat(profiles, only), func(word string) bool { return slices.Contains(found, word) })
	if len(idle) > 0 || ids == nil {
		return nil, fmt.Errorf("no requirement matches %q in this selection; skillconform list shows the ids and their profiles", idle)
	}
	return ids, nil
}

func (s Selection) checkNames(defects []Defect, impostors []Impostor) (err error) {
	for _, name := range s.Names {
		if !slices.ContainsFunc(defects, func(d Defect) bool { return d.Name == name }) &&
			!slices.ContainsFunc(impostors, func(i Impostor) bool { return i.Name == name }) {
			err = errors.Join(err, fmt.Errorf("--defect %s: there is no such defect; skillconform list shows them", name))
		}
	}
	return err
}

func (p *Plan) add(cases []runner.Case) span {
	p.Cases = append(p.Cases, cases...)
	return span{len(p.Cases) - len(cases), len(p.Cases)}
}

func (p *Plan) addDefect(all *suite.Suite, d Defect) (err error) {
	add := func(host *hostfile.Host, id string) span {
		plan, planErr := runner.NewPlan(all, runner.Selection{Hosts: []*hostfile.Host{host}, Only: []string{id}, Mode: d.Mode, WithModel: true})
		if planErr != nil {
			err = errors.Join(err, fmt.Errorf("the defect %s cannot be tried on %q: %w", d.Name, id, planErr))
			return span{}
		}
		return p.add(plan.Cases)
	}
	impatient := *d.Host
	if d.Patience > 0 {
		impatient.Timeout = d.Patience
	}
	t := trial{Defect: d}
	for _, id := range d.Breaks {
		t.broken = append(t.broken, add(&impatient, id))
	}
	t.control = add(d.Host, d.Control)
	p.trials = append(p.trials, t)
	return err
}

func (p *Plan) addImpostor(all *suite.Suite, impostor Impostor, ids []string) error {
	var profiles []string
	for _, id := range ids {
		r, _ := all.Requirement(id)
		profiles = append(profiles, r.Profile)
	}
	plan, err := runner.NewPlan(all, runner.Selection{Hosts: []*hostfile.Host{impostor.Host}, Profiles: profiles})
	if err == nil {
		p.impostors = append(p.impostors, audition{impostor, plan, p.add(plan.Cases)})
	}
	return err
}
