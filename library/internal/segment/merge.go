package segment

import (
	"io"

	"github.com/skillconform/skillconform/library/search"
)

// Part is a segment that goes into a merge.
type Part struct {
	*Segment
	// Keep says by item which ones stay. If it is nil, all do.
	Keep []bool
}

// Merge writes the items of the parts as one segment, without reading their files again, and returns
// its ID. It holds one block of each part at a time. The result is worthless if a part is then Damaged.
func Merge(out io.Writer, extra []byte, parts []Part) (uint64, error) {
	merged := content{extra: extra}
	var sources sources
	next := uint32(0)
	for _, part := range parts {
		s := &source{Cursor: part.Cursor(), renumbered: make([]uint32, part.Len())}
		for n := range s.renumbered {
			if s.renumbered[n] = dropped; part.Keep == nil || part.Keep[n] {
				merged.table.add(part.Row(n))
				s.renumbered[n] = next
				next++
			}
		}
		sources = append(sources, s)
		merged.listBytes += part.file.Size(part.firstBucket)
	}
	merged.records, merged.lists = sources.eachRecord, sources.eachList
	return merged.writeTo(out)
}

const (
	dropped  = ^uint32(0)
	pastLast = ^search.Term(0)
)

// source is a part while it is read.
type source struct {
	*Cursor
	// renumbered is each item's number in the merged segment, or dropped.
	renumbered []uint32

	list, rest []byte
	nextBucket int
}

// advance goes to the next term and returns it.
func (s *source) advance() (term search.Term) {
	for ; len(s.rest) == 0; s.nextBucket++ {
		if s.nextBucket == s.buckets {
			return pastLast
		}
		s.bucket = s.block(s.firstBucket+s.nextBucket, s.bucket)
		s.rest = s.bucket
	}
	term, s.list, s.rest = cutList(s.rest)
	return term
}

// appendKept appends the postings of the current term under their new numbers.
func (s *source) appendKept(to []search.Posting) []search.Posting {
	end := len(to)
	to = appendDecoded(to, s.list, 0)
	for _, p := range to[end:] {
		if p.Doc = s.renumbered[p.Doc]; p.Doc != dropped {
			to[end] = p
			end++
		}
	}
	return to[:end]
}

type sources []*source

func (all sources) eachRecord(yield func([]byte) bool) {
	for _, s := range all {
		for n, number := range s.renumbered {
			if number != dropped && !yield(s.encodedRecord(n)) {
				return
			}
		}
	}
}

// eachList looks at every source for each term. Most terms are in many of them, so a heap is slower.
func (all sources) eachList(yield func(search.Term, []search.Posting) bool) {
	heads := make([]search.Term, len(all))
	for i, s := range all {
		heads[i] = s.advance()
	}
	var postings []search.Posting
	for term := search.Term(0); term != pastLast; {
		next := pastLast
		postings = postings[:0]
		for i, head := range heads {
			if head == term {
				postings = all[i].appendKept(postings)
				head = all[i].advance()
				heads[i] = head
			}
			next = min(next, head)
		}
		if len(postings) > 0 && !yield(term, postings) {
			return
		}
		term = next
	}
}
