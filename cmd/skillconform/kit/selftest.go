package kit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/hostsim/defect"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps/catalog"
	"github.com/skillconform/skillconform/steps/runner"
	"github.com/skillconform/skillconform/steps/selftest"
	"github.com/skillconform/skillconform/steps/suite"
)

// A self-test says how far it is ten times, unless it is short.
const progressMarks, minStride = 10, 100

func (a *app) selftest() *cobra.Command {
	var selection selftest.Selection
	var jobs int
	command := &cobra.Command{
		Use: "selftest", Short: "Prove that every scenario can fail, on hosts with known defects", Args: cobra.NoArgs,
		Long: "Run the scenarios on simulated hosts with known defects. Each defect must fail the requirements that it lists and pass\n" +
			"its control, each scenario must be failed by a defect, and five impostors may earn no certificate.\n\n" +
			"Exit 0: all of that holds. 1: it does not. 2: bad usage, or a fault of the kit.",
		Example: "  skillconform selftest --profile core\n  skillconform selftest --defect dedup-by-id",
		RunE: func(command *cobra.Command, _ []string) error {
			defects, impostors, err := a.suspects()
			if err != nil {
				return err
			}
			return a.prove(command.Context(), defects, impostors, selftest.Selection{
				Profiles: typed(selection.Profiles, strings.ToLower), Only: typed(selection.Only, strings.ToUpper), Names: typed(selection.Names, strings.ToLower),
			}, jobs)
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&selection.Profiles, "profile", nil, "prove only the profile of this `NAME`")
	flags.StringSliceVar(&selection.Only, "only", nil, "prove only these `IDS`, such as S2,S8, and try no impostor")
	flags.StringSliceVar(&selection.Names, "defect", nil, "try only the defect or impostor of this `NAME`")
	flags.IntVar(&jobs, "jobs", runner.DefaultJobs(), "run `N` cases at once")
	flags.SortFlags = false
	return command
}

func (a *app) prove(ctx context.Context, defects []selftest.Defect, impostors []selftest.Impostor, selection selftest.Selection, jobs int) error {
	all, err := suite.Embedded()
	if err != nil {
		return err
	}
	plan, err := selftest.NewPlan(all, defects, impostors, selection)
	if err := errors.Join(err, atLeastOne("--jobs", jobs)); err != nil {
		return err
	}
	r, err := a.newRunner(ctx, catalog.Embedded, jobs)
	if err != nil {
		return err
	}
	r.OnResult = a.countCases(len(plan.Cases))
	results, err := r.Run(ctx, plan.Cases)
	if err := errors.Join(err, r.Catalog.Close()); err != nil {
		return err
	}
	findings := plan.Judge(results)
	if _, err := fmt.Fprint(a.stdout, findings); err != nil || findings.Passed() {
		return err
	}
	return exitStatus(reports.ExitFailed)
}

// countCases shows no verdicts, since here a FAIL is good news.
func (a *app) countCases(total int) func(reports.Result) {
	fmt.Fprintf(a.stderr, "Running %d cases on faulty hosts\n", total)
	var mu sync.Mutex
	done, stride := 0, max(minStride, total/progressMarks)
	return func(reports.Result) {
		mu.Lock()
		defer mu.Unlock()
		if done++; done%stride == 0 {
			fmt.Fprintf(a.stderr, "  %d of %d\n", done, total)
		}
	}
}

// suspects hands the defects to the judge as plain data.
func (a *app) suspects() (defects []selftest.Defect, impostors []selftest.Impostor, err error) {
	for _, d := range defect.All() {
		host, err := a.faulty(d)
		if err != nil {
			return nil, nil, err
		}
		defects = append(defects, selftest.Defect{
			Name: d.Name, Summary: d.Summary, Host: host, Mode: d.Mode, Breaks: d.Breaks, Control: d.Control, Patience: d.Patience,
		})
	}
	for _, i := range defect.Impostors() {
		host, err := a.faulty(i.Defect)
		if err != nil {
			return nil, nil, err
		}
		host.Timeout = cmp.Or(i.Patience, host.Timeout)
		impostors = append(impostors, selftest.Impostor{Name: i.Name, Summary: i.Summary, Host: host, Useless: i.Useless})
	}
	return defects, impostors, nil
}
