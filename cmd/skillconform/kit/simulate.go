package kit

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/skillconform/skillconform/hostsim/defect"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/hostsim/sim"
)

// The hidden commands with which the kit starts itself as a simulated host. A defect's name follows the second.
const (
	simCommand    = "__sim"
	defectCommand = "__defect"
)

// Simulate runs this process as a simulated host, if that is what its arguments ask for.
func Simulate(args []string) (status int, simulated bool) {
	switch {
	case len(args) > 1 && args[1] == simCommand:
		return sim.Run(context.Background(), args[2:], nil), true
	case len(args) > 2 && args[1] == defectCommand:
		found, err := defect.Find(args[2])
		if err != nil {
			fmt.Fprintln(os.Stderr, "simulated host:", err)
			return 1, true
		}
		return sim.Run(context.Background(), args[3:], found.Alter), true
	}
	return 0, false
}

// simulated takes names such as raven, or raven+scan-once for that host with a defect.
func (a *app) simulated(names ...string) ([]*hostfile.Host, error) {
	var hosts []*hostfile.Host
	for _, name := range names {
		host, err := a.simulation(name)
		if err != nil {
			return nil, err
		}
		hosts = append(hosts, host)
	}
	return hosts, nil
}

func (a *app) simulation(name string) (*hostfile.Host, error) {
	simName, defectName, faulty := strings.Cut(name, "+")
	if !faulty {
		return sim.Host(name, []string{a.executable, simCommand})
	}
	found, err := defect.Find(defectName)
	if err != nil {
		return nil, err
	}
	found.Sim = simName
	return a.faulty(found)
}

func (a *app) faulty(d defect.Defect) (*hostfile.Host, error) {
	host, err := sim.Host(d.Sim, d.Launcher(a.executable, defectCommand, d.Name))
	if err == nil {
		host.Name += "+" + d.Name
		host.Flags = []string{"--sim", host.Name}
	}
	return host, err
}
