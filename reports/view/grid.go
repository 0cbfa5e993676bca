package view

import (
	"slices"
	"strings"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/group"
)

// Section is the rows of one profile in the requirement-by-host grid.
type Section struct {
	Profile string
	Rows    []Row
}

// Row is a requirement that has results, with a cell for each host of the report.
type Row struct {
	reports.Requirement
	Cells []Cell
}

// MatrixRow is a host that writes, with a cell for each host that reads.
type MatrixRow struct {
	Writer string
	Cells  []Cell
}

// Cell is the results of one host on one requirement, or with one writer.
type Cell struct {
	Host    string
	Results []reports.Result
	// Verdict is the worst of Results, or zero if there are none.
	Verdict reports.Verdict
	// Remarks qualify the verdict: the mode or requirements that it is limited to, "flaky", and so on.
	Remarks string
}

func (c Cell) String() string {
	switch {
	case c.Verdict == 0:
		return "-"
	case c.Remarks == "":
		return c.Verdict.String()
	default:
		return c.Verdict.String() + " (" + c.Remarks + ")"
	}
}

// Profiles lists the profiles of the cell's results, parted by spaces.
func (c Cell) Profiles() string {
	return strings.Join(group.Keys(c.Results, func(r reports.Result) string { return r.Profile }), " ")
}

// Heading is the requirement's title, and says so where the requirement is no part of a certificate.
func (r Row) Heading() string {
	if r.Beside {
		return r.Title + " (beside the certificate)"
	}
	return r.Title
}

// newCell names the parts that have the worst verdict, unless all have it.
func newCell(host string, results []reports.Result, part func(reports.Result) string, limit string) Cell {
	cell := Cell{Host: host, Results: results, Verdict: reports.Count(results).Worst()}
	var words []string
	worst := group.Keys(group.Where(results, func(r reports.Result) bool { return r.Verdict == cell.Verdict }), part)
	if len(worst) < len(group.Keys(results, part)) {
		words = worst
	}
	if limit != "" && cell.Verdict == reports.Pass {
		words = append(words, limit)
	}
	cell.Remarks = strings.Join(append(words, remarks(results)...), ", ")
	return cell
}

func modeOf(r reports.Result) string { return r.Mode }

// limitOf qualifies a PASS that rests on only some of a requirement's cases.
func limitOf(results []reports.Result, notRun []reports.NotRun) string {
	modes, limit := group.Keys(results, modeOf), ""
	for _, left := range notRun {
		if left.Mode == "" || slices.Contains(modes, left.Mode) {
			return "partial"
		}
		if left.Without == "" {
			limit = strings.Join(modes, ", ") + " only"
		}
	}
	return limit
}

type place struct{ row, host string }

func (v *View) grid() []Section {
	scenarios := v.ofKind(reports.KindScenario)
	results := group.Index(scenarios, func(r reports.Result) place { return place{r.Requirement, r.Host} })
	notRun := group.Index(group.Where(v.Report.NotRun, func(n reports.NotRun) bool { return n.Kind == reports.KindScenario }),
		func(n reports.NotRun) place { return place{n.Requirement, n.Host} })
	var rows []Row
	for _, same := range group.By(scenarios, func(r reports.Result) string { return r.Requirement }) {
		row := Row{Requirement: v.Requirement(same[0].Case)}
		for _, host := range v.Report.Hosts {
			at := place{row.ID, host.Name}
			row.Cells = append(row.Cells, newCell(host.Name, results[at], modeOf, limitOf(results[at], notRun[at])))
		}
		rows = append(rows, row)
	}
	var sections []Section
	for _, same := range group.By(rows, func(row Row) string { return row.Profile }) {
		sections = append(sections, Section{same[0].Profile, same})
	}
	return sections
}

// Requirement is the requirement of a case, or its bare id if the report does not describe it.
func (v *View) Requirement(c reports.Case) reports.Requirement {
	for _, requirement := range v.Report.Requirements {
		if requirement.ID == c.Requirement {
			return requirement
		}
	}
	return reports.Requirement{ID: c.Requirement, Profile: c.Profile}
}

func (v *View) matrix() []MatrixRow {
	results := group.Index(v.ofKind(reports.KindPair), func(r reports.Result) place { return place{r.Peer, r.Host} })
	if len(results) == 0 {
		return nil
	}
	var rows []MatrixRow
	for _, writer := range v.Report.Hosts {
		row := MatrixRow{Writer: writer.Name}
		for _, reader := range v.Report.Hosts {
			pair := results[place{writer.Name, reader.Name}]
			row.Cells = append(row.Cells, newCell(reader.Name, pair, func(r reports.Result) string { return r.Requirement }, ""))
		}
		rows = append(rows, row)
	}
	return rows
}
