package steps

import (
	"fmt"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/steps/outcome"
)

// Needs are what a scenario asks of a host and a run. They follow from its steps, so no tag can be forgotten.
type Needs uint

const (
	// NeedsCatalog is a catalogue that the kit controls.
	NeedsCatalog Needs = 1 << iota
	// NeedsModel is a model in the loop.
	NeedsModel
	// NeedsClock marks a scenario that times or interleaves turns, which a model's latency would upset.
	NeedsClock
	needsPeer
	needsInstalled
	needsUninstall
	needsSeed
	needsListing
	needsManager
	needsGuide
	// NeedsPrompt is a channel that carries what the user typed, and not a model's query.
	NeedsPrompt
	needsSession
	needsToolList
	needsInjection
)

// Has tells whether need is among them.
func (n Needs) Has(need Needs) bool { return n&need != 0 }

// InMode tells whether a scenario speaks of a mode at all.
func (n Needs) InMode(mode driver.Mode) bool {
	if mode == driver.Auto {
		return !n.Has(needsInjection)
	}
	return !n.Has(NeedsPrompt | needsToolList)
}

// Lacks names what keeps a scenario from applying to a host in a mode, with the reason. It is empty if the scenario applies.
func (n Needs) Lacks(host *hostfile.Host, mode driver.Mode) (without, reason string) {
	own, has := host.Modes[mode]
	auto, onDemand := host.Modes[driver.Auto].Driver, host.Modes[driver.OnDemand].Driver
	switch {
	case !has:
		return string(mode), fmt.Sprintf("the host has no mode %s", mode)
	case n.Has(needsInstalled) && host.Commands[hostfile.Installed] == nil:
		return hostfile.Installed, "the host declares no installed command"
	case n.Has(needsUninstall) && host.Commands[hostfile.Uninstall] == nil:
		return hostfile.Uninstall, "the host declares no uninstall command"
	case n.Has(needsGuide) && host.Guide == nil:
		return "guide", "no host file names the packaged guide under guide"
	case n.Has(needsSession) && own.Driver == driver.Agent:
		return "sessions", "each turn of an agent is a new session"
	case n.Has(needsToolList) && auto != driver.Agent && onDemand != driver.MCP:
		return "tool list", "only an MCP server or an agent shows which tools it offers"
	case n.Has(needsInjection) && onDemand != driver.Agent && auto != driver.Hook:
		return "hook", "only a hook or an agent shows what it injects in on_demand"
	}
	return "", ""
}

// Undriveable says why a profile that the host claims cannot be driven, or is nil.
func (n Needs) Undriveable(host *hostfile.Host) *outcome.Error {
	manager, _ := host.ManagerServer()
	switch {
	case n.Has(needsManager) && manager == nil:
		return outcome.NoManager("the host declares no manager")
	case n.Has(needsSeed) && host.Commands[hostfile.Seed] == nil:
		return undeclared(hostfile.Seed)
	case n.Has(needsListing) && host.Commands[hostfile.Prompt] == nil:
		return undeclared(hostfile.Prompt)
	}
	return nil
}

func undeclared(command string) *outcome.Error {
	return outcome.Blocked("add "+command+" under commands in a host file", "the host declares no %s command", command)
}
