package view

import (
	"slices"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
)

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
