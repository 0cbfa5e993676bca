package runner

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/model"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps"
	"github.com/skillconform/skillconform/steps/outcome"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// maxDetail bounds want, got and the reason. The evidence has the rest.
const maxDetail = 2 << 10

// withModel runs a case directly first, so that what a host gets wrong fails whatever a model does.
func (r *Runner) withModel(ctx context.Context, c Case) (reports.Result, error) {
	direct, err := r.attempt(ctx, c, nil)
	llm := r.modelFor(c)
	if err != nil || llm == nil {
		return direct, err
	}
	result := direct
	if direct.Verdict == reports.Pass {
		result, err = r.attempt(ctx, c, llm)
	}
	result.Direct = direct.Verdict
	return result, err
}

// modelFor is nil where a model could change nothing: in auto, skills are served before it is asked.
func (r *Runner) modelFor(c Case) model.Model {
	switch {
	case c.Story != nil || c.Scenario.Needs.Has(steps.NeedsClock):
		return nil
	case c.Scenario.Needs.Has(steps.NeedsModel) && r.Model == nil:
		return model.Scripted{} // what an agent has by default
	case c.Scenario.Needs.Has(steps.NeedsModel) || c.Mode == driver.OnDemand:
		return r.Model
	}
	return nil
}

func (r *Runner) attempt(ctx context.Context, c Case, llm model.Model) (reports.Result, error) {
	result := reports.Result{Case: c.ID(), Verdict: reports.Pass}
	passed, redact := 0, r.redact
	err := r.obstacle(c)
	if err == nil {
		needsCatalog := c.Story != nil && c.Story.NeedsCatalog || c.Scenario != nil && c.Scenario.Needs.Has(steps.NeedsCatalog)
		err = r.Catalog.Use(ctx, needsCatalog, c.Scenario != nil && c.Scenario.Live, func(catalogs sandbox.Catalogs, livePrompt string) error {
			return r.inSandbox(ctx, c, catalogs, func(box *sandbox.Sandbox) (err error) {
				if c.Story != nil {
					passed, err = c.Story.Run(ctx, box, r.Cast)
				} else {
					passed, err = c.Scenario.Run(ctx, box, r.setup(c, llm, livePrompt))
				}
				if err != nil {
					redact = sandbox.NewRedactor(box)
					result.Evidence = box.Evidence(ctx, redact)
				}
				return err
			})
		})
	}
	result.Steps, result.Repeat = c.steps(passed), r.repeatCommand(c, redact)
	verdict, isVerdict := errors.AsType[*outcome.Error](err)
	if !isVerdict || ctx.Err() != nil {
		return result, errors.Join(err, ctx.Err())
	}
	tidy := func(text string) string { return sandbox.Clip(redact.Apply(text), maxDetail) }
	result.Verdict, result.Reason, result.Unblock = verdict.Verdict, tidy(verdict.Reason), tidy(verdict.Unblock)
	want, got := fromFirstDifference(verdict.Want, verdict.Got)
	result.Want, result.Got = tidy(want), tidy(got)
	return result, nil
}

func (r *Runner) setup(c Case, llm model.Model, livePrompt string) steps.Setup {
	setup := steps.Setup{Host: c.Host, Mode: c.Mode, Peer: c.Peer, Partner: r.Partner, Model: llm, LivePrompt: livePrompt}
	// A case that has the live hub keeps its slot, or those that wait for the hub would take them all.
	if livePrompt == "" {
		setup.Idle = r.idle
	}
	return setup
}

// fromFirstDifference drops the lines that two texts share, but for the last, since a reader is shown only their start.
func fromFirstDifference(want, got string) (string, string) {
	wantLines, gotLines := strings.SplitAfter(want, "\n"), strings.SplitAfter(got, "\n")
	shared := 0
	for shared < min(len(wantLines), len(gotLines)) && wantLines[shared] == gotLines[shared] {
		shared++
	}
	if shared < 3 {
		return want, got
	}
	return "…\n" + strings.Join(wantLines[shared-1:], ""), "…\n" + strings.Join(gotLines[shared-1:], "")
}

// obstacle is what blocks a case before it has a sandbox.
func (r *Runner) obstacle(c Case) error {
	if c.Scenario == nil {
		return nil
	}
	if blocked := c.Scenario.Needs.Undriveable(c.Host); blocked != nil {
		return blocked
	}
	if c.Peer != nil {
		return r.sameID(c)
	}
	return nil
}

func (r *Runner) inSandbox(ctx context.Context, c Case, catalogs sandbox.Catalogs, use func(*sandbox.Sandbox) error) error {
	// The name says nothing of the case, since judges look for words in what hosts print.
	dir := filepath.Join(r.Base, fmt.Sprintf("%05d", r.sandboxes.Add(1)))
	work := dir
	if c.Story != nil {
		work = c.Story.Dir(dir)
	}
	box, err := sandbox.New(work, catalogs)
	if err != nil {
		return err
	}
	if r.Keep {
		box.Note("kept in", filepath.Base(dir))
	}
	defer func() {
		if box.Close(ctx); !r.Keep {
			_ = sandbox.Remove(dir) // what stays is tried again, and reported, with the base
		}
	}()
	return use(box)
}

func (c Case) steps(passed int) []reports.Step {
	var list []reports.Step
	if c.Story != nil {
		for _, phase := range c.Story.Phases {
			list = append(list, reports.Step{Keyword: "*", Text: phase.Text})
		}
	} else {
		for _, step := range c.Scenario.Steps {
			list = append(list, reports.Step{Keyword: step.Keyword, Text: step.Text})
		}
	}
	for i := range list {
		switch {
		case i < passed:
			list[i].Status = reports.StepPassed
		case i == passed:
			list[i].Status = reports.StepStopped
		default:
			list[i].Status = reports.StepSkipped
		}
	}
	return list
}

func (r *Runner) repeatCommand(c Case, redact sandbox.Redactor) string {
	id := c.ID()
	var hosts []string
	if c.Peer != nil {
		hosts = c.Peer.Flags
	}
	if c.Host != nil {
		hosts = slices.Concat(c.Host.Flags, hosts, []string{"--mode", id.Mode})
	}
	words := slices.Concat(r.Command, hosts, []string{"--only", id.Requirement, "--scenario", id.Scenario}, r.Flags)
	for i, word := range words {
		words[i] = redact.Apply(word)
	}
	// The program's ~ is left for the shell. In the other words, the kit expands it.
	line := shellquote.Join(words...)
	if len(line) > 1 && line[:2] == `\~` {
		return line[1:]
	}
	return line
}
