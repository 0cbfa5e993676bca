package view

import (
	"slices"
	"strings"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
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
func newCell(host string, results []reports.Result, part func(reports.Result) string, partial bool) Cell {
	cell := Cell{Host: host, Results: results, Verdict: reports.Count(results).Worst()}
	var words []string
	worst := group.Keys(group.Where(results, func(r reports.Result) bool { return r.Verdict == cell.Verdict }), part)
	if len(worst) < len(group.Keys(results, part)) {
		words = worst
	}
	if partial && cell.Verdict == reports.Pass {
		words = append(words, "partial")
	}
	cell.Remarks = strings.Join(append(words, remarks(results)...), ", ")
	return cell
}

type place struct{ row, host string }

func (v *View) grid() []Section {
	scenarios := v.ofKind(reports.KindScenario)
	results := group.Index(scenarios, func(r reports.Result) place { return place{r.Requirement, r.Host} })
	partial := map[place]bool{}
	for _, left := range v.Report.NotRun {
		at := place{left.Requirement, left.Host}
		inTestedMode := slices.ContainsFunc(results[at], func(r reports.Result) bool { return r.Mode == left.Mode })
		if left.Kind == reports.KindScenario && (left.Without == "" || inTestedMode) {
			partial[at] = true
		}
	}
	var rows []Row
	for _, same := range group.By(scenarios, func(r reports.Result) string { return r.Requirement }) {
		row := Row{Requirement: v.Requirement(same[0].Case)}
		for _, host := range v.Report.Hosts {
			at := place{row.ID, host.Name}
			row.Cells = append(row.Cells, newCell(host.Name, results[at], func(r reports.Result) string { return r.Mode }, partial[at]))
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
			row.Cells = append(row.Cells, newCell(reader.Name, pair, func(r reports.Result) string { return r.Requirement }, false))
		}
		rows = append(rows, row)
	}
	return rows
}

// Omission is a set of scenarios that were left out on some hosts for one reason.
type Omission struct {
	// NotRun is the first of Cases, and stands for them all.
	reports.NotRun
	Cases     []reports.NotRun
	Scenarios []string
	// What counts the scenarios and names their requirements.
	What  string
	Where string
}

// Why is "not selected", or what the host lacks. Unlike Reason, it never holds a path.
func (o Omission) Why() string {
	if o.Without == "" {
		return "not selected"
	}
	return "without " + o.Without
}

func omissions(r *reports.Report) []Omission {
	order := caseOrder(r)
	sorted := slices.SortedFunc(slices.Values(r.NotRun), func(a, b reports.NotRun) int { return order(a.Case, b.Case) })
	title := func(n reports.NotRun) string { return n.Key().Title() }
	why := func(n reports.NotRun) string { return plain.Digest(string(n.Kind), n.Reason, n.Without) }
	// Hosts and modes share an entry where they left out the very same scenarios.
	perSubject := group.By(sorted, func(n reports.NotRun) [3]string { return [3]string{why(n), n.Key().Subject(), n.Mode} })
	var all []Omission
	for _, alike := range group.By(perSubject, func(cases []reports.NotRun) string { return why(cases[0]) + plain.Digest(group.Keys(cases, title)...) }) {
		cases := slices.Concat(alike...)
		o := Omission{NotRun: cases[0], Cases: cases, Scenarios: group.Keys(cases, title)}
		ids := group.Keys(cases, func(n reports.NotRun) string { return n.Key().Requirement })
		o.What = plain.Join(" of ", plain.Count(len(o.Scenarios), "scenario"), plain.List(ids, 10))
		if o.Kind == reports.KindStory {
			o.What = plain.Count(len(o.Scenarios), "story script")
		}
		o.Where = Where(group.Keys(cases, reports.NotRun.Key), len(r.Hosts))
		all = append(all, o)
	}
	return all
}
