package render

import (
	"fmt"
	"strings"

	"github.com/skillconform/skillconform/library/engine"
)

// A listed description has to leave room for the other skills on the screen.
const listedDescriptionLimit = 160

// Managed is the manager's result, for a person or a model.
func Managed(result engine.ManageResult) string {
	var out strings.Builder
	out.WriteString(Entries(result.Skills))
	for _, root := range result.Roots {
		fmt.Fprintf(&out, "%3d  %-11s  %s%s%s%s\n", root.Rank, root.Level, Path(root.Dir),
			when(!root.Exists, "  (absent)"), when(root.ReadOnly, "  (read-only)"), when(root.Note != "", "  ("+Path(root.Note)+")"))
	}
	for _, detail := range result.Details {
		fmt.Fprintf(&out, "%s\n---\n%s\n---\n%s%s\n\n", entry(detail.Entry), Block(strings.TrimSpace(detail.Frontmatter)),
			Block(strings.TrimSpace(detail.Preview)), when(detail.Truncated, "…"))
	}
	out.WriteString(Problems(result.Problems))
	if result.Message != "" {
		out.WriteString(Path(result.Message) + "\n")
	}
	return out.String()
}

// Entries lists skill files.
func Entries(entries []engine.Entry) string {
	var out strings.Builder
	for _, e := range entries {
		fmt.Fprintf(&out, "%s\n    %s\n", entry(e), Summary(e.Description, listedDescriptionLimit))
	}
	return out.String()
}

func entry(e engine.Entry) string {
	if e.State == engine.StateOffered {
		return fmt.Sprintf("%s  (%s)  %s", Line(e.Name), e.Level, Line(e.ID))
	}
	text := fmt.Sprintf("%s  (%s, %s, %s%s)  %s", Line(e.Name), e.Level, e.Format, e.State,
		when(!e.UserInvocable, ", no slash command"), Path(e.Path))
	if e.ShadowedBy != nil {
		text += "\n    " + shadowedBy(*e.ShadowedBy)
	}
	return text
}

func shadowedBy(winner engine.Winner) string {
	return fmt.Sprintf("shadowed by the %s skill at %s", winner.Level, Path(winner.Path))
}

// Problems lists the findings of validate or doctor.
func Problems(problems []engine.Problem) string {
	var out strings.Builder
	for _, p := range problems {
		label := string(p.Severity)
		if p.Fixed {
			label = "fixed"
		}
		fmt.Fprintf(&out, "%s: %s%s\n", label, when(p.Path != "", Path(p.Path)+": "), Path(p.Message))
		out.WriteString(when(p.Remedy != "", "    "+Path(p.Remedy)+"\n"))
	}
	return out.String()
}

// Listing tells a model which skills there are, level by level. It also names the copies that lost their name.
func Listing(entries []engine.Entry) (text string, shadowed []string) {
	groups := map[engine.Level][]string{}
	for _, e := range entries {
		switch {
		case e.ShadowedBy != nil:
			shadowed = append(shadowed, fmt.Sprintf("%s at %s is %s", Line(e.Name), Path(e.Path), shadowedBy(*e.ShadowedBy)))
		case e.State == engine.StateServed:
			groups[e.Level] = append(groups[e.Level],
				fmt.Sprintf("- %s: %s (%s)\n", Line(e.Name), Summary(e.Description, descriptionLimit), code(e.Path)))
		}
	}
	var sections []string
	for _, level := range []engine.Level{
		engine.LevelExplicit, engine.LevelProject, engine.LevelConfigured, engine.LevelUser,
		engine.LevelShared, engine.LevelOtherHosts, engine.LevelSystem,
	} {
		if lines := groups[level]; len(lines) > 0 {
			title := strings.ToUpper(string(level[:1])) + string(level[1:]) + when(level == engine.LevelOtherHosts, "'")
			sections = append(sections, "## "+title+" skills\n\n"+strings.Join(lines, ""))
		}
	}
	return strings.Join(sections, "\n"), shadowed
}

// Changes reports installs, updates and removals.
func Changes(changes []engine.Change) string {
	var out strings.Builder
	for _, c := range changes {
		fmt.Fprintf(&out, "%s %s%s%s%s\n", c.Outcome, Path(c.Origin), when(c.Version != "", " "+Line(c.Version)),
			when(c.Dir != "", "  "+Path(c.Dir)), when(c.Reason != "", ": "+Path(c.Reason)))
		out.WriteString(when(c.Trash != "", "    the former folder is now "+Path(c.Trash)+"\n"))
	}
	return out.String()
}

// Trashed is a warning for each path in the trash.
func Trashed(paths []string) (warnings []string) {
	for _, path := range paths {
		warnings = append(warnings, "a folder that may hold your work was moved to "+path)
	}
	return warnings
}

// Installs lists kept skills.
func Installs(installs []engine.Install) string {
	var out strings.Builder
	for _, in := range installs {
		fmt.Fprintf(&out, "%s  %s  %s  %s\n", Path(in.Origin), Line(in.SkillVersion), Line(in.InstalledAt), Path(in.Dir))
	}
	return out.String()
}

// Hosts lists the registry.
func Hosts(hosts []engine.Host) string {
	var out strings.Builder
	for _, host := range hosts {
		state := "enabled"
		if !host.Enabled {
			state = "disabled"
		}
		fmt.Fprintf(&out, "%-18s  %-8s  %s\n", Path(host.ID), state, Path(host.Dir))
		out.WriteString(when(host.Note != "", "    "+Path(host.Note)+"\n"))
	}
	return out.String()
}

// Error is an error with its code in front.
func Error(err error) string {
	return string(engine.CodeOf(err)) + ": " + Path(strings.ReplaceAll(err.Error(), "\n", "; "))
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
