package scan

import (
	"slices"

	"github.com/skillconform/skillconform/library/internal/segment"
	"github.com/skillconform/skillconform/library/search"
)

// index is the immutable result of a walk of one root: a large base, of which
// some items are dead, and a small delta with what is newer. Items are numbered
// through the base and on through the delta. Either segment may be nil.
type index struct {
	base, delta *segment.Segment
	baseLen     uint32
	// dead has a bit for each item of the base, or is empty.
	dead   []byte
	totals search.Totals
}

func newIndex(base, delta *segment.Segment, dead []byte) *index {
	x := &index{base: base, delta: delta, dead: dead}
	if base != nil {
		x.baseLen = uint32(base.Len())
	}
	x.totals.Slots = int(x.baseLen)
	if delta != nil {
		x.totals.Slots += delta.Len()
	}
	for n := range uint32(x.len()) {
		if x.isLive(n) && x.flags(n).Has(isSkill) {
			x.totals.Add(x.lengths(n))
		}
	}
	return x
}

func (x *index) len() int { return x.totals.Slots }

func (x *index) isLive(n uint32) bool {
	return int(n/8) >= len(x.dead) || x.dead[n/8]&(1<<(n%8)) == 0
}

func (x *index) locate(n uint32) (*segment.Segment, int) {
	if n < x.baseLen {
		return x.base, int(n)
	}
	return x.delta, int(n - x.baseLen)
}

func (x *index) row(n uint32) segment.Row {
	s, i := x.locate(n)
	return s.Row(i)
}

func (x *index) flags(n uint32) segment.Flags {
	s, i := x.locate(n)
	return s.Flags(i)
}

func (x *index) lengths(n uint32) search.Lengths {
	s, i := x.locate(n)
	return s.Lengths(i)
}

func (x *index) damaged() bool {
	return x.base != nil && x.base.Damaged() || x.delta != nil && x.delta.Damaged()
}

// check reports which items have changed, or nil if the index is still right.
func (x *index) check(holds func(segment.Row) bool) []bool {
	changed := make([]bool, x.len())
	inParallel(len(changed), 128, maxWorkers, func(_, n int) {
		if x.isLive(uint32(n)) && !holds(x.row(uint32(n))) {
			changed[n] = true
		}
	})
	if x.base != nil && !slices.Contains(changed, true) {
		return nil
	}
	return changed
}

// cursor reads an index for one goroutine.
type cursor struct {
	*index
	inBase, inDelta *segment.Cursor
}

func (x *index) cursor() cursor { return cursor{x, x.base.Cursor(), x.delta.Cursor()} }

func (c cursor) record(n uint32) segment.Record {
	if n < c.baseLen {
		return c.inBase.Record(int(n))
	}
	return c.inDelta.Record(int(n - c.baseLen))
}

// appendPostings appends the live items that have a term, numbered from first.
func (c cursor) appendPostings(to []search.Posting, term search.Term, first uint32) []search.Posting {
	start := len(to)
	to = c.inBase.AppendPostings(to, term, first)
	if c.delta == nil {
		return to
	}
	live := slices.DeleteFunc(to[start:], func(p search.Posting) bool { return !c.isLive(p.Doc - first) })
	return c.inDelta.AppendPostings(to[:start+len(live)], term, first+c.baseLen)
}
