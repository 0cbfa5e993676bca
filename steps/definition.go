// Package steps gives the sentences of the features their meaning, and runs one scenario through godog.
package steps

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cucumber/godog"
)

type handler interface {
	func() error | func(a string) error | func(a, b string) error | func(a, b, c string) error
}

// definition is one sentence, what it does, and what it needs of a host.
type definition struct {
	pattern string
	needs   Needs
	bind    func(*godog.ScenarioContext, *regexp.Regexp)
}

// define takes a regular expression in which {who}, {text} and {place} are shorthand.
func define[H handler](pattern string, run H, needs ...Needs) definition {
	d := definition{pattern: pattern, bind: func(sc *godog.ScenarioContext, re *regexp.Regexp) { sc.Step(re, run) }}
	for _, need := range needs {
		d.needs |= need
	}
	return d
}

var shorthand = strings.NewReplacer(
	"{who}", `(host|peer)`,
	"{text}", `"([^"]*)"`,
	"{place}", `("[^"]*"|[a-z' ]+ directory)`,
)

func (w *world) definitions() []definition {
	return slices.Concat(
		w.turnSteps(), w.servingSteps(), w.placeSteps(), w.catalogSteps(), w.installSteps(), w.markerSteps(), w.updateSteps(),
		w.uninstallSteps(), w.registrySteps(), w.registryFormSteps(), w.settingSteps(), w.deliverySteps(), w.outageSteps(),
		w.raceSteps(), w.fileSteps(),
		w.precedenceSteps(), w.managerSteps(), w.managerAnswerSteps(), w.slashSteps(), w.dependencySteps(), w.seedingSteps(),
	)
}

// sentences are the compiled patterns, in the order of definitions. Compiling them costs more than a scenario.
var sentences = sync.OnceValue(func() []*regexp.Regexp {
	var compiled []*regexp.Regexp
	for _, d := range new(world).definitions() {
		compiled = append(compiled, regexp.MustCompile("^"+shorthand.Replace(d.pattern)+"$"))
	}
	return compiled
})
