// Package defect gives simulated hosts named mistakes, to prove that the scenarios can fail.
//
// A defect decorates a sound host. It is set off by a condition, such as a
// byte-order mark in a file, and knows nothing of any scenario or fixture.
package defect

import (
	"fmt"
	"slices"
	"time"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/library/face"
)

// Defect is one mistake, and what the suite must make of it.
type Defect struct {
	Name string
	// Summary continues the sentence "The host…".
	Summary string
	// Sim and Mode are where the self-test tries it.
	Sim  string
	Mode driver.Mode
	// Breaks are the requirements that must FAIL, and Control is one that must still PASS.
	Breaks  []string
	Control string
	// Patience, if set, replaces the timeout of a turn where the defect is expected to hang.
	Patience time.Duration

	mistake mistake
	// script stands in for the whole program.
	script string
}

// All lists the defects, by topic.
func All() []Defect {
	return slices.Concat(
		settingsDefects(), registeringDefects(), registryReadingDefects(), servingDefects(), installDefects(), folderDefects(),
		updateDefects(), uninstallDefects(), catalogDefects(), deliveryDefects(), parsingDefects(), scanDefects(),
		precedenceDefects(), managerAnswerDefects(), managerEditDefects(), slashDefects(), dependencyDefects(), seedingDefects(),
	)
}

// Find returns the defect or the impostor of a name.
func Find(name string) (Defect, error) {
	all := All()
	for _, impostor := range Impostors() {
		all = append(all, impostor.Defect)
	}
	at := slices.IndexFunc(all, func(d Defect) bool { return d.Name == name })
	if at < 0 {
		return Defect{}, fmt.Errorf("no defect is named %q; skillconform list shows them", name)
	}
	return all[at], nil
}

// Launcher is the command that starts the faulty host. The program that is given must call Alter.
func (d Defect) Launcher(program ...string) []string {
	if d.script != "" {
		return []string{"/bin/sh", "-c", d.script}
	}
	return program
}

// Alter makes a program faulty. It is for a process that runs nothing else.
func (d Defect) Alter(program *face.Program) { d.mistake(program) }

// define starts a defect on a resident host, which costs one start and can keep state between turns.
func define(name, summary string) Defect {
	return Defect{Name: name, Summary: summary, Sim: "raven", Mode: driver.Auto}
}

func (d Defect) on(sim string, mode driver.Mode) Defect {
	d.Sim, d.Mode = sim, mode
	return d
}

func (d Defect) breaks(requirements ...string) Defect {
	d.Breaks = requirements
	return d
}

func (d Defect) spares(control string) Defect {
	d.Control = control
	return d
}

func (d Defect) givenUpAfter(patience time.Duration) Defect {
	d.Patience = patience
	return d
}

func (d Defect) by(mistakes ...mistake) Defect {
	d.mistake = together(mistakes...)
	return d
}

// replacedBy is for a host that never gets as far as the library. A shell starts far faster than the kit.
func (d Defect) replacedBy(script string) Defect {
	d.script = script
	return d.by()
}
