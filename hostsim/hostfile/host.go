// Package hostfile describes how a host plugs in, and reads that from a YAML file or from flags.
package hostfile

import (
	"time"

	"gopkg.in/yaml.v3"

	"github.com/skillconform/skillconform/hostsim/driver"
)

// DefaultTimeout covers a whole agent's turn, which takes up to 30 seconds.
const DefaultTimeout = 30 * time.Second

// PartnerName is the simulated host that the kit sets beside a host under test.
const PartnerName = "conformance-peer"

// Profiles lists all, in the order of the specification.
var Profiles = []string{"core", "interop", "delivery", "resilience", "files", "precedence", "manager", "dependencies", "seeding"}

// The commands that a host may declare.
const (
	Installed = "installed"
	Uninstall = "uninstall"
	Update    = "update"
	Seed      = "seed"
	Prompt    = "prompt"
)

// Wiring is how one mode is driven.
type Wiring struct {
	Driver driver.Kind
	Argv   []string
}

// File is a settings file that is written before each start.
type File struct {
	Path    string
	Content *yaml.Node
}

// Host is a host under test. Its strings may hold placeholders.
type Host struct {
	Name, Version string
	Profiles      []string
	Modes         map[driver.Mode]Wiring
	Commands      map[string][]string
	// Manager is the MCP server that has skill_manager.
	Manager []string
	// Guide is the text that the seed command plants, if the host file names it.
	Guide   []byte
	Setup   [][]string
	Timeout time.Duration
	Logs    []string
	Env     map[string]string
	PassEnv []string
	Files   []File
	// Here is the real path of the folder that relative paths start from.
	Here string

	// Simulated marks a host of ours. It is set up through Files alone, where the contract's variables would hide mistakes.
	Simulated bool
	// Program is a simulated host's command line, which stories call with any arguments.
	Program []string
	// Flags select this host on the kit's command line.
	Flags []string
}

// ManagerServer is the declared one, else the server of mode on_demand, which may have the tool too.
func (h *Host) ManagerServer() (argv []string, declared bool) {
	if h.Manager == nil && h.Modes[driver.OnDemand].Driver == driver.MCP {
		return h.Modes[driver.OnDemand].Argv, false
	}
	return h.Manager, h.Manager != nil
}

// ModeNear returns mode if the host has it, else the one that it has.
func (h *Host) ModeNear(mode driver.Mode) driver.Mode {
	for _, candidate := range append([]driver.Mode{mode}, driver.Modes...) {
		if _, ok := h.Modes[candidate]; ok {
			return candidate
		}
	}
	return mode
}
