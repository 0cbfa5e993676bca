package kit

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/hostsim/sim"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/actions"
	"github.com/skillconform/skillconform/reports/gate"
	"github.com/skillconform/skillconform/reports/output"
	"github.com/skillconform/skillconform/reports/terminal"
	"github.com/skillconform/skillconform/steps/suite"
)

// gateFlags say where a report goes, and what a run may get away with.
type gateFlags struct {
	out                     string
	baseline, writeBaseline string
	allow                   []string
}

func (f *gateFlags) register(command *cobra.Command, out string) {
	flags := command.Flags()
	flags.StringVar(&f.out, "out", out, "write the report to `DIR`")
	flags.StringSliceVar(&f.allow, "allow", nil, "exit 0 despite these `VERDICTS`: inconclusive, blocked")
	flags.StringVar(&f.baseline, "baseline", "", "exit 0 despite the known results in `FILE`")
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "bring the baseline in `FILE` in line with this run, and gate with it")
	command.MarkFlagsMutuallyExclusive("baseline", "write-baseline")
}

// policy reads all that the gate needs before the run, so that a mistake costs no run.
func (f gateFlags) policy(all *suite.Suite) (gate.Policy, error) {
	policy := gate.Policy{Suite: gate.Suite{Cases: all.Cases(), Hosts: sim.Names()}}
	var allowErr, baselineErr error
	policy.Allow, allowErr = gate.ParseAllow(f.allow)
	if f.baseline != "" {
		policy.Baseline, baselineErr = gate.ReadBaseline(f.baseline)
	}
	return policy, errors.Join(allowErr, baselineErr)
}

// conclude gates a run, writes its report and shows it.
func (a *app) conclude(report *reports.Report, f gateFlags, policy gate.Policy) error {
	var baselineErr error
	if f.writeBaseline != "" && report.Incomplete == "" {
		policy.Baseline, baselineErr = gate.WriteBaseline(f.writeBaseline, report, policy.Suite)
	}
	status := gate.Apply(report, policy)
	if err := errors.Join(baselineErr, output.Write(f.out, report),
		terminal.Summary(terminal.Detect(a.stdout, os.Getenv), report), actions.Publish(a.stdout, os.Getenv, report)); err != nil {
		return err
	}
	fmt.Fprintln(a.stdout, "Report:", filepath.Join(f.out, "report.html"))
	if f.writeBaseline != "" && policy.Baseline != nil {
		fmt.Fprintf(a.stdout, "Baseline: %s, with %d entries\n", f.writeBaseline, policy.Baseline.Len())
	}
	return exitStatus(status)
}
