package steps

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/cucumber/godog"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/hostsim/model"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// Setup is who takes part in a scenario, and how.
type Setup struct {
	Host *hostfile.Host
	Mode driver.Mode
	// Peer is another host under test. When nil, the peer is Partner.
	Peer *hostfile.Host
	// Partner is the kit's own simulated host, which also plays every further agent.
	Partner *hostfile.Host
	// Model is in the host's loop unless nil.
	Model model.Model
	// LivePrompt finds a skill on the sandbox's live hub.
	LivePrompt string
	// Idle, if set, runs a wait during which the machine is free for other scenarios.
	Idle func(wait func())
}

// Run runs the scenario in a sandbox, and returns how many steps passed. The
// error is nil only if all did. It is an *outcome.Error, or a fault of the kit.
func (s *Scenario) Run(ctx context.Context, box *sandbox.Sandbox, setup Setup) (passed int, err error) {
	w, err := newWorld(ctx, box, setup, s.Needs)
	if err != nil {
		return 0, err
	}
	// godog's status and After hook lose errors, so the steps are counted and the first error is kept.
	var ours bool
	godog.TestSuite{
		Options: &godog.Options{Format: "progress", Output: io.Discard, Strict: true, FS: s.files, Paths: []string{s.location}},
		TestSuiteInitializer: func(suite *godog.TestSuiteContext) {
			sc := suite.ScenarioContext()
			s.bind(sc, w)
			sc.Before(func(ctx context.Context, pickle *godog.Scenario) (context.Context, error) {
				if ours = pickle.Name == s.Name; !ours {
					return ctx, godog.ErrSkip // another row of the outline
				}
				return ctx, nil
			})
			sc.StepContext().Before(func(ctx context.Context, step *godog.Step) (context.Context, error) {
				if ours && err == nil {
					box.Note("\nstep", step.Text)
				}
				return ctx, nil
			})
			sc.StepContext().After(func(ctx context.Context, _ *godog.Step, status godog.StepResultStatus, stepErr error) (context.Context, error) {
				if ours && err == nil {
					if err = stepErr; err == nil && status == godog.StepPassed {
						passed++
					}
				}
				return ctx, nil
			})
		},
	}.Run()
	if err == nil && passed != len(s.Steps) {
		err = fmt.Errorf("godog ran %d of %d steps", passed, len(s.Steps))
	}
	if err != nil && ctx.Err() != nil {
		return passed, errors.New("interrupted")
	}
	return passed, w.attribute(err)
}

// bind registers only the definitions that the scenario uses, which Load has found unambiguous.
func (s *Scenario) bind(sc *godog.ScenarioContext, w *world) {
	definitions, bound := w.definitions(), map[int]bool{}
	for _, step := range s.Steps {
		if !bound[step.Definition] {
			bound[step.Definition] = true
			definitions[step.Definition].bind(sc, sentences()[step.Definition])
		}
	}
}
