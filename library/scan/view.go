package scan

import (
	"cmp"
	"slices"

	"github.com/skillconform/skillconform/library/internal/segment"
	"github.com/skillconform/skillconform/library/search"
)

// view is the indexes of all roots, with their items numbered through.
type view struct {
	care   care
	states []RootState
	parts  []part
	totals search.Totals
}

type part struct {
	root  Root
	index *index
	first uint32
}

func (v *view) add(root Root, x *index) {
	v.parts = append(v.parts, part{root, x, uint32(v.totals.Slots)})
	v.totals.Documents += x.totals.Documents
	v.totals.Summary += x.totals.Summary
	v.totals.Body += x.totals.Body
	v.totals.Slots += x.totals.Slots
}

func (v *view) damaged() bool {
	return slices.ContainsFunc(v.parts, func(p part) bool { return p.index.damaged() })
}

// locate returns the position of an item's part, and its number there.
func (v *view) locate(doc uint32) (int, uint32) {
	i := len(v.parts) - 1
	for v.parts[i].first > doc {
		i--
	}
	return i, doc - v.parts[i].first
}

// item is a row with its place among the roots.
type item struct {
	segment.Row
	doc  uint32
	part int
	root *Root
}

func (v *view) item(doc uint32) item {
	i, n := v.locate(doc)
	return item{v.parts[i].index.row(n), doc, i, &v.parts[i].root}
}

// items returns, in the order of their numbers, the live items with any of the flags.
func (v *view) items(flags segment.Flags) []item {
	var items []item
	for _, p := range v.parts {
		for n := range uint32(p.index.len()) {
			if p.index.isLive(n) && p.index.flags(n).Has(flags) {
				items = append(items, v.item(p.first+n))
			}
		}
	}
	return items
}

func (i item) rank() int {
	if i.Flags.Has(inSystem) {
		return SystemRank
	}
	return i.root.Rank
}

func (i item) place() Place {
	if i.Flags.Has(inSystem) {
		return Place{absolute(i.root.Dir, i.Path), SystemLevel}
	}
	return Place{absolute(i.root.Dir, i.Path), i.root.Level}
}

// byPrecedence puts the winner of two skills first.
func byPrecedence(a, b item) int {
	if order := cmp.Or(
		cmp.Compare(a.rank(), b.rank()),
		cmp.Compare(a.part, b.part),
		cmp.Compare(a.Flags&isFlat, b.Flags&isFlat),
		cmp.Compare(b.Flags&namedLikeFolder, a.Flags&namedLikeFolder),
		cmp.Compare(a.Flags&(isLink|belowLink), b.Flags&(isLink|belowLink)),
	); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(depthOf(a.Path), depthOf(b.Path)), cmp.Compare(a.Path, b.Path))
}

// corpus is a view as the ranker sees it, for one goroutine.
type corpus struct {
	*view
	cursors []cursor
}

func (v *view) corpus() corpus {
	c := corpus{view: v, cursors: make([]cursor, len(v.parts))}
	for i, p := range v.parts {
		c.cursors[i] = p.index.cursor()
	}
	return c
}

func (c corpus) Totals() search.Totals { return c.totals }

func (c corpus) AppendPostings(to []search.Posting, term search.Term) []search.Posting {
	for i, p := range c.parts {
		if p.index.totals.Documents > 0 {
			to = c.cursors[i].appendPostings(to, term, p.first)
		}
	}
	return to
}

func (c corpus) Lengths(doc uint32) search.Lengths {
	i, n := c.locate(doc)
	return c.parts[i].index.lengths(n)
}

func (c corpus) Compare(a, b uint32) int { return byPrecedence(c.item(a), c.item(b)) }

func (c corpus) record(doc uint32) segment.Record {
	i, n := c.locate(doc)
	return c.cursors[i].record(n)
}
