package terminal

import (
	"fmt"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/compare"
	"github.com/skillconform/skillconform/reports/internal/group"
	"github.com/skillconform/skillconform/reports/internal/plain"
	"github.com/skillconform/skillconform/reports/view"
)

// Comparison shows what changed between two runs.
func Comparison(screen Screen, diff compare.Diff) error {
	p := &printer{screen: screen}
	p.line(text(fmt.Sprintf("%d worse, %d better, %d new, %d gone, %d unchanged",
		len(diff.Worse), len(diff.Better), len(diff.New), len(diff.Gone), diff.Unchanged)))
	if diff.SuiteChanged {
		p.line(span{faint, "The runs used different suites, so a renamed scenario shows as gone and new."})
	}
	p.changes("Worse", diff.Worse)
	p.changes("Better", diff.Better)
	p.changes("Changed, and still not passing", diff.Undecided)
	p.changes("New", diff.New)
	p.changes("Gone", diff.Gone)
	p.line()
	if count := len(diff.Regressions()); count > 0 {
		p.line(span{red, "Regression in " + plain.Count(count, "case") + ", marked with !"})
	} else {
		p.line(span{green, "No regression"})
	}
	return p.flush()
}

func (p *printer) changes(title string, changes []compare.Change) {
	if len(changes) == 0 {
		return
	}
	type move struct {
		kind          reports.Kind
		title         string
		before, after reports.Verdict
	}
	p.heading(fmt.Sprintf("%s (%d)", title, len(changes)))
	for _, same := range group.By(changes, func(c compare.Change) move { return move{c.Kind, c.Key().Title(), c.Before, c.After} }) {
		first, mark := same[0], text("  ")
		if first.Regression() {
			mark = span{red, "! "}
		}
		where := view.Where(group.Keys(same, compare.Change.Key), 0)
		p.line(mark, verdictOrAbsent(first.Before), text(" → "), verdictOrAbsent(first.After), text("  "+first.Key().Title()), span{faint, "  " + where})
		if first.Reason != "" {
			p.line(span{faint, "    | " + plain.Clip(first.Reason, 1, factCharacters)})
		}
	}
}

func verdictOrAbsent(v reports.Verdict) span {
	if v == 0 {
		return span{faint, "not run"}
	}
	return verdict(v)
}
