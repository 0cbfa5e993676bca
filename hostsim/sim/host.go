package sim

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
	"github.com/skillconform/skillconform/library/guide"
)

var faceArguments = map[driver.Kind][]string{
	driver.Hook:  {"hook"},
	driver.Lines: {"lines"},
	driver.MCP:   {"mcp"},
	driver.Agent: {agentCommand, "${MODEL_URL}", "${SESSION_ID}", "${PROMPT}"},
}

// quickStart spares each of the thousands of starts in a run what the kit's
// other parts do when they load: godog runs the go command if the PATH has one,
// and testcontainers lists every process. A simulation runs no program, and is
// too small to gain from a garbage collection or a second thread.
var quickStart = map[string]string{"PATH": "/nonexistent", "HOST_PROC": "/nonexistent", "GOGC": "400", "GOMAXPROCS": "1"}

// Host describes a simulation as a host file would. The launcher is the command that hands its further arguments to Run.
func Host(name string, launcher []string) (*hostfile.Host, error) {
	s, err := find(name)
	if err != nil {
		return nil, err
	}
	var config yaml.Node
	if err := yaml.Unmarshal(fmt.Appendf(nil, "{%s: '${SKILLS_DIR}', %s: '${%s}', %s: '${%s}', %s: '${%s}'}",
		s.keys.skillsDir, s.keys.shareSkills, hostfile.VarShare, s.keys.mode, hostfile.VarMode, s.keys.topK, hostfile.VarTopK), &config); err != nil {
		return nil, err
	}
	program := slices.Concat(launcher, []string{name})
	command := func(arguments ...string) []string { return slices.Concat(program, arguments) }
	return &hostfile.Host{
		Name: name, Profiles: hostfile.Profiles, Timeout: hostfile.DefaultTimeout,
		Modes: map[driver.Mode]hostfile.Wiring{
			driver.Auto:     {Driver: s.auto, Argv: command(faceArguments[s.auto]...)},
			driver.OnDemand: {Driver: s.onDemand, Argv: command(faceArguments[s.onDemand]...)},
		},
		Commands: map[string][]string{
			hostfile.Installed: command("installed", "--json"),
			hostfile.Uninstall: command("uninstall", "${ORIGIN}"),
			hostfile.Update:    command("update", "${ORIGIN}"),
			hostfile.Seed:      command("seed"),
			hostfile.Prompt:    command("prompt"),
		},
		Manager: command("mcp", "--manage"), Guide: []byte(guide.Text),
		Files: []hostfile.File{{Path: strings.Replace(s.config, "~/", "${HOME}/", 1), Content: config.Content[0]}},
		Env:   maps.Clone(quickStart), Simulated: true, Program: program, Flags: []string{"--sim", name},
	}, nil
}
