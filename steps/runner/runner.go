package runner

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/hostsim/model"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps"
	"github.com/skillconform/skillconform/steps/catalog"
	"github.com/skillconform/skillconform/steps/sandbox"
)

// DefaultJobs keeps every core busy while some hosts wait for a disk or a start.
func DefaultJobs() int { return 2 * runtime.GOMAXPROCS(0) }

// Runner runs cases, each in a sandbox of its own.
type Runner struct {
	Catalog *catalog.Catalog
	// Partner is the peer of a certificate, and Cast the hosts of stories.
	Partner *hostfile.Host
	Cast    []*hostfile.Host
	// Model is in the loop unless nil.
	Model model.Model
	// Repeat is how often each case runs, and Jobs how many run at once. Both are at least 1.
	Repeat, Jobs int
	// Keep leaves the sandboxes in Base.
	Keep bool
	// Command and Flags go before and after the selection in the command that repeats a case.
	Command, Flags []string
	// OnResult, if set, sees each result as it comes. It may be called concurrently.
	OnResult func(reports.Result)

	// Base holds the sandboxes. Run sets it.
	Base string

	slots     *semaphore.Weighted
	sandboxes atomic.Int64
	// redact serves the cases that leave no evidence.
	redact sandbox.Redactor
	ids    map[*hostfile.Host]func() (string, error)
}

// Run returns a result for each case, in their order. Where the kit itself
// was at fault or interrupted, the result has no verdict and the error says why.
func (r *Runner) Run(ctx context.Context, cases []Case) (results []reports.Result, err error) {
	if r.Base, err = sandbox.NewBase(); err != nil {
		return nil, err
	}
	r.slots, r.ids = semaphore.NewWeighted(int64(r.Jobs)), r.idProbes(ctx, cases)
	r.redact = sandbox.NewRedactor(nil)
	results = make([]reports.Result, len(cases))
	faults := make([]error, len(cases))
	var running sync.WaitGroup
	for _, i := range clockedFirst(cases) {
		results[i].Case = cases[i].ID()
		if ctx.Err() != nil || r.slots.Acquire(ctx, 1) != nil {
			continue
		}
		running.Go(func() {
			defer r.slots.Release(1)
			result, err := r.repeated(ctx, cases[i])
			if err != nil {
				id := cases[i].ID()
				faults[i] = fmt.Errorf("%s %q on %s %s: %w", id.Requirement, id.Scenario, id.Host, id.Mode, err)
				return
			}
			if results[i] = result; r.OnResult != nil {
				r.OnResult(result)
			}
		})
	}
	running.Wait()
	if !r.Keep {
		faults = append(faults, sandbox.Remove(r.Base))
	}
	if ctx.Err() != nil {
		return results, errors.New("the run was interrupted")
	}
	if faults = slices.DeleteFunc(faults, func(err error) bool { return err == nil }); len(faults) > 0 {
		return results, fmt.Errorf("the kit failed %d times, first in %w", len(faults), faults[0])
	}
	return results, nil
}

// clockedFirst starts the cases that wait on deadlines early, so that the others run during their waits.
func clockedFirst(cases []Case) []int {
	var clocked, others []int
	for i, c := range cases {
		if c.Scenario != nil && c.Scenario.Needs.Has(steps.NeedsClock) {
			clocked = append(clocked, i)
		} else {
			others = append(others, i)
		}
	}
	return append(clocked, others...)
}

// idle gives a case's slot to another while it waits. One job stays one at a time.
func (r *Runner) idle(wait func()) {
	if r.Jobs > 1 {
		r.slots.Release(1)
		defer func() { _ = r.slots.Acquire(context.Background(), 1) }() // it fails only with its context
	}
	wait()
}

// repeated keeps the worst of the runs, so that no repetition ends in a PASS.
func (r *Runner) repeated(ctx context.Context, c Case) (worst reports.Result, err error) {
	began := time.Now()
	var runs []reports.Verdict
	for range r.Repeat {
		result, err := r.withModel(ctx, c)
		if err != nil {
			return worst, err
		}
		if runs = append(runs, result.Verdict); result.Verdict > worst.Verdict {
			worst = result
		}
	}
	if r.Repeat > 1 {
		worst.Runs = runs
	}
	worst.DurationMS = time.Since(began).Milliseconds()
	return worst, nil
}
