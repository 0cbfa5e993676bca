// Package sim holds the simulated hosts: real processes on the reference
// library, each set up and driven in the manner of one product. A PASS of a
// simulation says nothing about the product of that name.
package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/hostsim/hostfile"
)

// spelling is how a host's configuration file names its settings.
type spelling struct{ skillsDir, shareSkills, mode, topK string }

var (
	camelCase = spelling{"skillsDir", "shareSkills", "mode", "topK"}
	snakeCase = spelling{"skills_dir", "share_skills", "mode", "top_k"}
)

// simulation is one row of the table. Paths start at the home directory with ~/, or else at the working directory.
type simulation struct {
	name, id       string
	dir, config    string
	keys           spelling
	auto, onDemand driver.Kind
}

var table = []simulation{
	{"openclaw1", "openclaw", "~/.openclaw/skills", "~/.openclaw/skillsearch.json", camelCase, driver.Lines, driver.Lines},
	{"openclaw2", "openclaw2", "~/.openclaw/skills", "~/.openclaw/skillsearch2.json", camelCase, driver.Lines, driver.MCP},
	{"deepseek-harness", "deepseek-harness", ".dsh/skills", ".dsh/skillsearch.yaml", camelCase, driver.Agent, driver.Agent},
	{"raven", "raven", "skills", "raven.json", snakeCase, driver.Lines, driver.Lines},
	{"hermes", "hermes", "~/.hermes/skills", "~/.hermes/config.yaml", snakeCase, driver.Lines, driver.MCP},
	{"workbuddy", "workbuddy", "~/.workbuddy-ai/skills", "~/.workbuddy-ai/skillsearch.json", camelCase, driver.Hook, driver.MCP},
	// Its file lies in the working directory, since many partners may share one home.
	{hostfile.PartnerName, hostfile.PartnerName, "skills", "peer.json", snakeCase, driver.Lines, driver.Lines},
}

// Names lists the six hosts that can be put under test.
func Names() []string {
	var names []string
	for _, s := range table {
		if s.name != hostfile.PartnerName {
			names = append(names, s.name)
		}
	}
	return names
}

func find(name string) (simulation, error) {
	at := slices.IndexFunc(table, func(s simulation) bool { return s.name == name })
	if at < 0 {
		return simulation{}, fmt.Errorf("no simulated host is named %q: the names are %s", name, strings.Join(Names(), ", "))
	}
	return table[at], nil
}
