package kit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/skillconform/skillconform/hostsim/defect"
	"github.com/skillconform/skillconform/hostsim/driver"
	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/steps/selftest"
	"github.com/skillconform/skillconform/steps/suite"
)

// traced is a requirement with all that tests it.
type traced struct {
	reports.Requirement
	Scenarios []string       `json:"scenarios"`
	Stories   []string       `json:"stories"`
	Defects   []tracedDefect `json:"defects"`
}

type tracedDefect struct {
	Name    string      `json:"name"`
	Summary string      `json:"summary"`
	Sim     string      `json:"sim"`
	Mode    driver.Mode `json:"mode"`
	Control string      `json:"control"`
}

func (a *app) list() *cobra.Command {
	var profiles, only []string
	var asJSON bool
	command := &cobra.Command{
		Use: "list", Short: "Show each requirement, its scenarios and stories, and the defects that it catches", Args: cobra.NoArgs,
		Example: "  skillconform list --only S2\n  skillconform run --sim raven+dedup-by-id --only S2   # see a listed defect fail",
		RunE: func(*cobra.Command, []string) error {
			all, err := suite.Embedded()
			if err != nil {
				return err
			}
			ids, err := selftest.Requirements(all, typed(profiles, strings.ToLower), typed(only, strings.ToUpper))
			if err != nil {
				return err
			}
			return a.showTraces(trace(all, ids), asJSON)
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&profiles, "profile", nil, "show only the profile of this `NAME`")
	flags.StringSliceVar(&only, "only", nil, "show only these `IDS`, such as S2,S8")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	flags.SortFlags = false
	return command
}

func trace(all *suite.Suite, ids []string) []traced {
	var traces []traced
	defects := defect.All()
	for _, id := range ids {
		t := traced{Stories: []string{}, Defects: []tracedDefect{}}
		t.Requirement, _ = all.Requirement(id)
		for _, scenario := range all.Scenarios {
			if scenario.Requirement == id {
				t.Scenarios = append(t.Scenarios, scenario.Name)
			}
		}
		for _, story := range all.Stories {
			if slices.Contains(story.Requirements, id) {
				t.Stories = append(t.Stories, story.Name)
			}
		}
		for _, d := range defects {
			if slices.Contains(d.Breaks, id) {
				t.Defects = append(t.Defects, tracedDefect{d.Name, d.Summary, d.Sim, d.Mode, d.Control})
			}
		}
		traces = append(traces, t)
	}
	return traces
}

func (a *app) showTraces(traces []traced, asJSON bool) error {
	if asJSON {
		encoder := json.NewEncoder(a.stdout)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		return encoder.Encode(traces)
	}
	blocks := make([]string, len(traces))
	for i, t := range traces {
		blocks[i] = t.String()
	}
	_, err := fmt.Fprint(a.stdout, strings.Join(blocks, "\n"))
	return err
}

func (t traced) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%-4s %s (%s)\n     %s\n", t.ID, t.Title, t.Profile, t.Text)
	row := func(kind, name string) { fmt.Fprintf(&text, "     %-9s %s\n", kind, name) }
	for _, name := range t.Scenarios {
		row("scenario", name)
	}
	for _, name := range t.Stories {
		row("story", name)
	}
	for _, d := range t.Defects {
		row("catches", fmt.Sprintf("%s+%s (%s): %s", d.Sim, d.Name, d.Mode, d.Summary))
	}
	return text.String()
}
