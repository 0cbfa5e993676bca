package kit

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/hostsim/model"
	"github.com/skillconform/skillconform/hostsim/sim"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/output"
	"github.com/skillconform/skillconform/reports/terminal"
	"github.com/skillconform/skillconform/steps/catalog"
	"github.com/skillconform/skillconform/steps/runner"
	"github.com/skillconform/skillconform/steps/sandbox"
	"github.com/skillconform/skillconform/steps/suite"
)

const directModel = "direct"

type runFlags struct {
	hostFlags
	gateFlags
	profiles, only []string
	scenario, mode string
	catalog, model string
	repeat, jobs   int
	keep           bool
}

func (a *app) run() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use: "run", Short: "Test hosts and write a report", Args: noArguments,
		Long: "Test hosts and write a report. With no host named, all simulated hosts are tested on all profiles.\n\n" +
			"Exit 0: all passed, or was allowed. 1: a FAIL. 2: bad usage, or a fault of the kit. 3: an INCONCLUSIVE or BLOCKED.",
		Example: "  skillconform run --hook 'node hook.mjs'\n  skillconform run --host my-agent.yaml --only S2,S8",
		RunE:    func(command *cobra.Command, _ []string) error { return a.runTests(command.Context(), f) },
	}
	f.hostFlags.register(command)
	flags := command.Flags()
	flags.StringSliceVar(&f.profiles, "profile", nil, "test the profile of this `NAME`, in place of those that each host claims")
	flags.StringSliceVar(&f.only, "only", nil, "test only these `IDS`, such as S2,S8")
	flags.StringVar(&f.scenario, "scenario", "", "run only the scenario or story of this `NAME`")
	flags.StringVar(&f.mode, "mode", "", "test only one `MODE`: auto or on_demand")
	flags.StringVar(&f.catalog, "catalog", catalog.Embedded, "embedded, container, or the `URL` of a catalogstub or a live hub")
	flags.StringVar(&f.model, "model", directModel, "direct, scripted, memory, or the `URL` of an OpenAI-compatible model")
	flags.IntVar(&f.repeat, "repeat", 1, "run each case `N` times, and keep the worst verdict")
	flags.IntVar(&f.jobs, "jobs", runner.DefaultJobs(), "run `N` cases at once")
	flags.BoolVar(&f.keep, "keep", false, "keep the sandboxes")
	f.gateFlags.register(command, filepath.Join("reports", "latest"))
	flags.SortFlags = false
	return command
}

// noArguments names the likely cause, which is a command whose quotes were forgotten.
func noArguments(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes no argument, but got %q: put a host's whole command in quotes, as in --hook 'node hook.mjs'", command.Name(), args[0])
	}
	return nil
}

func (a *app) runTests(ctx context.Context, f runFlags) error {
	all, err := suite.Embedded()
	if err != nil {
		return err
	}
	llm, modelKind, modelErr := chooseModel(f.model)
	plan, planErr := a.plan(all, f)
	policy, gateErr := f.policy(all)
	if err := errors.Join(planErr, modelErr, gateErr, checkCatalog(f.catalog), atLeastOne("--repeat", f.repeat), atLeastOne("--jobs", f.jobs)); err != nil {
		return err
	}
	if err := output.Check(f.out); err != nil {
		return err
	}
	report := &reports.Report{
		Schema: reports.Schema, Kit: reports.Kit{Version: a.version, SuiteDigest: all.Digest}, StartedAt: time.Now(), Model: modelKind,
		Environment:  reports.Environment{OS: runtime.GOOS, Arch: runtime.GOARCH, Go: runtime.Version(), CPUs: runtime.NumCPU()},
		Requirements: plan.Requirements, Hosts: plan.Hosts, NotRun: plan.NotRun,
	}

	r, err := a.newRunner(ctx, f.catalog, f.jobs)
	if err != nil {
		return err
	}
	progress := terminal.NewProgress(terminal.Detect(a.stdout, os.Getenv), len(plan.Cases))
	r.Model, r.Repeat, r.Keep, r.Flags, r.OnResult = llm, f.repeat, f.keep, f.repeatFlags(), progress.Add
	results, err := r.Run(ctx, plan.Cases)
	progress.Done()
	record(report, results, errors.Join(err, r.Catalog.Close()))
	report.Catalog, report.DurationMS = r.Catalog.Kind, time.Since(report.StartedAt).Milliseconds()
	if f.keep {
		defer fmt.Fprintln(a.stdout, "The sandboxes are in", r.Base)
	}
	return a.conclude(report, f.gateFlags, policy)
}

func (a *app) plan(all *suite.Suite, f runFlags) (*runner.Plan, error) {
	hosts, err := a.hosts(f.hostFlags)
	stories := err == nil && hosts == nil
	if stories {
		hosts, err = a.simulated(sim.Names()...)
	}
	if err != nil {
		return nil, err
	}
	f.applyTimeout(hosts)
	return runner.NewPlan(all, runner.Selection{
		Hosts: hosts, Profiles: typed(f.profiles, strings.ToLower), Only: typed(f.only, strings.ToUpper),
		Scenario: f.scenario, Mode: driver.Mode(f.mode), Stories: stories, WithModel: f.model != directModel,
	})
}

// typed takes a list as people type it. An empty list that was given stays apart from none, and matches nothing.
func typed(items []string, fold func(string) string) []string {
	tidy := slices.Clone(items)
	for i, item := range tidy {
		tidy[i] = fold(strings.TrimSpace(item))
	}
	return tidy
}

// newRunner opens the catalogue, which the caller must close.
func (a *app) newRunner(ctx context.Context, catalogChoice string, jobs int) (*runner.Runner, error) {
	sims, err := a.simulated(append(sim.Names(), hostfile.PartnerName)...)
	if err != nil {
		return nil, err
	}
	opened, err := catalog.Open(ctx, catalogChoice, a.executable)
	return &runner.Runner{
		Catalog: opened, Partner: sims[len(sims)-1], Cast: sims, Repeat: 1, Jobs: jobs, Command: []string{a.name, "run"},
	}, err
}

// record keeps a case that got no verdict out of the results, so that it counts for no host.
func record(report *reports.Report, results []reports.Result, fault error) {
	if fault != nil {
		report.Incomplete = sandbox.NewRedactor(nil).Apply(fault.Error())
	}
	for _, result := range results {
		if result.Verdict == 0 {
			report.NotRun = append(report.NotRun, reports.NotRun{Case: result.Case, Reason: "the kit did not finish it"})
		} else {
			report.Results = append(report.Results, result)
		}
	}
}

func atLeastOne(flag string, n int) error {
	if n < 1 {
		return fmt.Errorf("%s %d: want 1 or more", flag, n)
	}
	return nil
}

func isWebURL(text string) bool {
	parsed, err := url.Parse(text)
	return err == nil && parsed.Host != "" && (parsed.Scheme == "http" || parsed.Scheme == "https")
}

func checkCatalog(choice string) error {
	if choice != catalog.Embedded && choice != catalog.Container && !isWebURL(choice) {
		return fmt.Errorf("--catalog %q: want embedded, container, or a URL that starts with http:// or https://", choice)
	}
	return nil
}

func chooseModel(choice string) (llm model.Model, kind string, err error) {
	switch choice {
	case directModel:
		return nil, choice, nil
	case "scripted":
		return model.Scripted{}, choice, nil
	case "memory":
		return model.Memory{}, choice, nil
	}
	if !isWebURL(choice) {
		return nil, "", fmt.Errorf("--model %q: want direct, scripted, memory, or a URL that starts with http:// or https://", choice)
	}
	return model.Remote{URL: choice, Name: os.Getenv("SKILLSEARCH_E2E_MODEL"), APIKey: os.Getenv("SKILLSEARCH_E2E_API_KEY")}, "external", nil
}

// repeatFlags are those that bear on a verdict.
func (f runFlags) repeatFlags() []string {
	var flags []string
	if f.catalog != catalog.Embedded {
		flags = append(flags, "--catalog", f.catalog)
	}
	if f.model != directModel {
		flags = append(flags, "--model", f.model)
	}
	if f.timeout > 0 {
		flags = append(flags, "--timeout", f.timeout.String())
	}
	if f.repeat > 1 {
		flags = append(flags, "--repeat", strconv.Itoa(f.repeat))
	}
	return flags
}
