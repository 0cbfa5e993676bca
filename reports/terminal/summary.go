package terminal

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/plain"
	"github.com/skillconform/skillconform/reports/view"
)

// How much of a bad run the terminal shows. The report's files have the rest.
const (
	problemsInFull = 15
	problemsByName = 30
	factLines      = 6
	factCharacters = 500
)

// Summary shows a finished run, with the outcome last, where the eye lands.
func Summary(screen Screen, r *reports.Report) error {
	p, v := &printer{screen: screen}, view.Of(r)
	p.problems(v)
	p.grid(v)
	p.matrix(v)
	p.stories(v)
	p.certificates(v)
	p.omissions(v)
	if stale := v.Stale(); len(stale) > 0 {
		p.heading("The baseline is out of date")
		for _, entry := range stale {
			p.line(text("  " + entry))
		}
	}
	p.line()
	p.line(text(fmt.Sprintf("%s in %s", v.Tally, v.Duration())))
	if r.Gate != nil {
		outcome := red
		if r.Gate.ExitCode == reports.ExitPassed {
			outcome = green
		}
		p.line(span{outcome, v.Outcome()})
	}
	return p.flush()
}

func (p *printer) problems(v *view.View) {
	full, rest := v.Split(problemsInFull)
	for _, problem := range full {
		p.line()
		p.line(verdict(problem.Verdict), remark(problem.Remarks()), span{bold, " " + problem.Key().Title()})
		p.fact("on", problem.Where)
		for _, fact := range view.Facts(problem.Result) {
			p.fact(fact.Label, plain.Clip(fact.Text, factLines, factCharacters))
		}
		p.fact("repeat", problem.Repeat)
	}
	if len(rest) == 0 {
		return
	}
	p.heading(fmt.Sprintf("%d more, in full in report.html", len(rest)))
	for _, problem := range rest[:min(len(rest), problemsByName)] {
		p.line(text("  "), verdict(problem.Verdict), remark(problem.Remarks()), text(" "+problem.Key().Title()), span{faint, "  " + problem.Where})
	}
	if len(rest) > problemsByName {
		p.line(text(fmt.Sprintf("  and %d more", len(rest)-problemsByName)))
	}
}

func remark(words string) span {
	if words == "" {
		return span{}
	}
	return text(" (" + words + ")")
}

// fact puts a bar before each further line, so that a host's text cannot pass for a line of the kit's.
func (p *printer) fact(label, value string) {
	for line := range strings.Lines(value) {
		p.line(span{faint, fmt.Sprintf("  %-8s", label)}, text(strings.TrimRight(line, "\r\n")))
		label = "      |"
	}
}

func hostName(name string) span { return span{bold, plain.Clip(plain.Line(name), 1, 32)} }

func header(v *view.View, corner string) []span {
	row := []span{{bold, corner}}
	for _, host := range v.Report.Hosts {
		row = append(row, hostName(host.Name))
	}
	return row
}

func cells(label span, from []view.Cell) []span {
	row := []span{label}
	for _, cell := range from {
		row = append(row, span{styleOf(cell.Verdict), cell.String()})
	}
	return row
}

func (p *printer) grid(v *view.View) {
	for _, section := range v.Grid {
		rows := [][]span{header(v, "")}
		for _, row := range section.Rows {
			rows = append(rows, append(cells(text(row.ID), row.Cells), span{faint, row.Heading()}))
		}
		p.heading("Profile " + section.Profile)
		p.table(rows)
	}
}

func (p *printer) matrix(v *view.View) {
	if len(v.Matrix) == 0 {
		return
	}
	rows := [][]span{header(v, `writer \ reader`)}
	for _, row := range v.Matrix {
		rows = append(rows, cells(hostName(row.Writer), row.Cells))
	}
	p.heading("Pairs")
	p.table(rows)
}

func (p *printer) stories(v *view.View) {
	if len(v.Stories) == 0 {
		return
	}
	var rows [][]span
	for _, story := range v.Stories {
		rows = append(rows, []span{verdict(story.Verdict), text(story.Scenario)})
	}
	p.heading("Stories")
	p.table(rows)
}

func (p *printer) certificates(v *view.View) {
	if len(v.Standings) == 0 {
		return
	}
	p.heading("Certificates")
	for _, standing := range v.Standings {
		p.line(text("  " + plain.Join(" ", standing.Label(), standing.Version)))
		for _, award := range standing.Awards() {
			if award.Certified {
				p.line(span{green, "    certified  "}, text(award.Scope()))
			} else {
				p.line(span{red, "    withheld   "}, text(award.Scope()+": "+award.Reason))
			}
		}
	}
	if v.Simulated() {
		p.line(span{faint, "  " + view.SimulationNote})
	}
}

func (p *printer) omissions(v *view.View) {
	if len(v.Omissions) > 0 {
		p.heading("Not run")
	}
	for _, omission := range v.Omissions {
		p.line(text("  " + plain.Join(" on ", omission.What, omission.Where) + ": " + cmp.Or(omission.Reason, omission.Why())))
	}
}
