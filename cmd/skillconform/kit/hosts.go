package kit

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/hostsim/sim"
)

// hostFlags name the hosts of a command.
type hostFlags struct {
	sims, files []string
	hooks, mcps []string
	timeout     time.Duration
}

func (f *hostFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.StringSliceVar(&f.sims, "sim", nil, "a simulated host by `NAME`: "+strings.Join(sim.Names(), ", "))
	flags.StringArrayVar(&f.files, "host", nil, "a host that a host `FILE` describes")
	flags.StringArrayVar(&f.hooks, "hook", nil, "the `CMD` of a UserPromptSubmit hook")
	flags.StringArrayVar(&f.mcps, "mcp", nil, "the `CMD` of a stdio MCP server; with --hook, of the same host")
	flags.DurationVar(&f.timeout, "timeout", 0, "the `TIME` that one turn may take, in place of the host's own (default 30s)")
}

// hosts returns those that the flags name, which may be none.
func (a *app) hosts(f hostFlags) ([]*hostfile.Host, error) {
	if slices.Contains(f.sims, hostfile.PartnerName) {
		return nil, fmt.Errorf("%s is the partner of every host, and cannot be under test itself", hostfile.PartnerName)
	}
	hosts, err := a.simulated(f.sims...)
	for _, path := range f.files {
		host, loadErr := hostfile.Load(path)
		hosts, err = append(hosts, host), errors.Join(err, loadErr)
	}
	switch commands := slices.Concat(f.hooks, f.mcps); {
	case len(f.hooks) > 1 || len(f.mcps) > 1:
		err = errors.Join(err, errors.New("--hook and --mcp describe one host: for several, give each a host file"))
	case slices.Contains(commands, ""):
		err = errors.Join(err, errors.New("the command of --hook or --mcp is empty"))
	case commands != nil:
		host, flagErr := hostfile.FromFlags(strings.Join(f.hooks, ""), strings.Join(f.mcps, ""))
		hosts, err = append(hosts, host), errors.Join(err, flagErr)
	}
	if f.timeout < 0 {
		err = errors.Join(err, errors.New("--timeout must be above zero"))
	}
	if err != nil {
		return nil, err
	}
	return hosts, nil
}

func (f hostFlags) applyTimeout(hosts []*hostfile.Host) {
	for _, host := range hosts {
		if f.timeout > 0 {
			host.Timeout = f.timeout
		}
	}
}
