package kit

import (
	"context"

	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/hostsim/sim"
)

// simCommand is the hidden command with which the kit starts itself as a simulated host.
const simCommand = "__sim"

// Simulate runs this process as a simulated host, if that is what its arguments ask for.
func Simulate(args []string) (status int, simulated bool) {
	if len(args) > 1 && args[1] == simCommand {
		return sim.Run(context.Background(), args[2:], nil), true
	}
	return 0, false
}

func (a *app) simulated(names ...string) ([]*hostfile.Host, error) {
	var hosts []*hostfile.Host
	for _, name := range names {
		host, err := sim.Host(name, []string{a.executable, simCommand})
		if err != nil {
			return nil, err
		}
		hosts = append(hosts, host)
	}
	return hosts, nil
}
