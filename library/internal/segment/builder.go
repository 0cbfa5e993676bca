package segment

import (
	"bytes"
	"slices"

	"github.com/skillconform/skillconform/library/internal/hashtable"
	"github.com/skillconform/skillconform/library/search"
)

// A builder is full at some 200 ordinary skills, which fit a processor's cache.
const (
	fullTerms       = 15_000
	fullPostings    = 64_000
	fullRecordBytes = 1 << 20
)

// Builder collects the items of a small segment; Merge makes large ones. The zero value is ready.
type Builder struct {
	table   table
	records []byte
	// places numbers the terms in the order of their arrival.
	places hashtable.Table[uint32]
	terms  []search.Term
	// postings are those of all items in turn, each a term's place above a byte of counts. ends divides them.
	postings []uint32
	ends     []int

	// These keep their memory from one segment to the next.
	cursors []uint32
	byTerm  []search.Posting
	file    bytes.Buffer
}

// Len is the number of items so far.
func (b *Builder) Len() int { return len(b.ends) }

// Full reports that it is time to Finish.
func (b *Builder) Full() bool {
	return len(b.terms) >= fullTerms || len(b.postings) >= fullPostings || len(b.records) >= fullRecordBytes
}

// Add appends an item that is found by the given terms.
func (b *Builder) Add(row Row, record Record, terms []search.TermCounts) {
	b.table.add(row)
	b.records = appendChunk(b.records, record.encode())
	for _, t := range terms {
		place, isNew := b.places.At(uint64(t.Term))
		if isNew {
			*place = uint32(len(b.terms))
			b.terms = append(b.terms, t.Term)
		}
		b.postings = append(b.postings, *place<<8|uint32(t.Counts))
	}
	b.ends = append(b.ends, len(b.postings))
}

// Finish returns the segment's file, which is valid until the next Finish, and empties the builder.
func (b *Builder) Finish() []byte {
	b.file.Reset()
	_, _ = content{ // A buffer takes every write.
		table: b.table, records: b.eachRecord, lists: b.eachList,
		listBytes: listOverhead*len(b.terms) + postingBytes*len(b.postings),
	}.writeTo(&b.file)
	b.places.Clear()
	b.table, b.records, b.terms, b.postings, b.ends = table{}, b.records[:0], b.terms[:0], b.postings[:0], b.ends[:0]
	return b.file.Bytes()
}

func (b *Builder) eachRecord(yield func([]byte) bool) {
	for rest := b.records; len(rest) > 0; {
		var record []byte
		if record, rest = cutChunk(rest); !yield(record) {
			return
		}
	}
}

func (b *Builder) eachList(yield func(search.Term, []search.Posting) bool) {
	b.groupByTerm()
	slices.Sort(b.terms)
	for _, term := range b.terms {
		place, _ := b.places.At(uint64(term))
		if !yield(term, b.byTerm[b.cursors[*place]:b.cursors[*place+1]]) {
			return
		}
	}
}

// groupByTerm is a counting sort. It leaves each term's postings between its cursor and the next.
func (b *Builder) groupByTerm() {
	cursors := slices.Grow(b.cursors[:0], len(b.terms)+2)[:len(b.terms)+2]
	clear(cursors)
	byTerm := slices.Grow(b.byTerm[:0], len(b.postings))[:len(b.postings)]
	for _, posting := range b.postings {
		cursors[posting>>8+2]++
	}
	for i := 2; i < len(cursors); i++ {
		cursors[i] += cursors[i-1]
	}
	start := 0
	for doc, end := range b.ends {
		for _, posting := range b.postings[start:end] {
			next := &cursors[posting>>8+1]
			byTerm[*next] = search.Posting{Doc: uint32(doc), Counts: search.Counts(posting)}
			*next++
		}
		start = end
	}
	b.cursors, b.byTerm = cursors, byTerm
}
