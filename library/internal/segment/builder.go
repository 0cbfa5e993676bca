package segment

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/skillconform/skillconform/library/internal/blockfile"
	"github.com/skillconform/skillconform/library/internal/hashtable"
	"github.com/skillconform/skillconform/library/search"
)

// bucketBytes is the mean size of a block of terms. One read fetches a term's
// postings, and with them its neighbours'.
const bucketBytes = 4 << 10

// Builder collects the items of a new segment. The zero value is ready.
type Builder struct {
	rows, paths []byte
	records     [][]byte
	places      hashtable.Table[int32]
	lists       []postingList
	found       []int32
}

type postingList struct {
	term    search.Term
	encoded []byte
	last    uint32
}

func (l *postingList) add(doc uint32, counts search.Counts) {
	l.encoded = append(binary.AppendUvarint(l.encoded, uint64(doc-l.last)), byte(counts))
	l.last = doc
}

// Len is the number of items so far.
func (b *Builder) Len() int { return len(b.rows) / rowSize }

// Add appends an item that is found by the given terms.
func (b *Builder) Add(row Row, record Record, terms []search.TermCounts) {
	doc := b.addItem(row, record.encode())
	// Two short loops let the processor overlap their cache misses.
	b.found = b.found[:0]
	for _, t := range terms {
		b.found = append(b.found, b.place(t.Term))
	}
	for i, t := range terms {
		b.lists[b.found[i]].add(doc, t.Counts)
	}
}

func (b *Builder) addItem(row Row, record []byte) uint32 {
	doc := b.Len()
	b.paths = append(b.paths, row.Path...)
	b.rows = row.appendTo(b.rows, len(b.paths))
	if doc%recordsPerBlock == 0 {
		b.records = append(b.records, nil)
	}
	block := &b.records[len(b.records)-1]
	*block = appendChunk(*block, record)
	return uint32(doc)
}

func (b *Builder) place(term search.Term) int32 {
	place, isNew := b.places.At(uint64(term))
	if isNew {
		*place = int32(len(b.lists))
		b.lists = append(b.lists, postingList{term: term})
	}
	return *place
}

// Carry appends the items of an older segment that keep accepts, without
// reading their files again.
func (b *Builder) Carry(from *Segment, keep func(n int) bool) {
	const dropped = ^uint32(0)
	cursor := from.Cursor()
	renumbered := make([]uint32, from.Len())
	for n := range renumbered {
		renumbered[n] = dropped
		if keep(n) {
			renumbered[n] = b.addItem(from.Row(n), cursor.encodedRecord(n))
		}
	}
	var bucket []byte
	var postings []search.Posting
	for n := range from.buckets {
		bucket = from.block(from.firstBucket+n, bucket)
		for rest := bucket; len(rest) > 0; {
			term, encoded, next := cutList(rest)
			rest, postings = next, appendDecoded(postings[:0], encoded, 0)
			var list *postingList
			for _, p := range postings {
				if renumbered[p.Doc] == dropped {
					continue
				}
				if list == nil {
					place := b.place(term)
					list = &b.lists[place]
					list.encoded = slices.Grow(list.encoded, len(encoded)+binary.MaxVarintLen32)
				}
				list.add(renumbered[p.Doc], p.Counts)
			}
		}
	}
}

// Finish returns the segment's file, and uses up the builder.
func (b *Builder) Finish(extra []byte) []byte {
	slices.SortFunc(b.lists, func(x, y postingList) int { return cmp.Compare(x.term, y.term) })
	termBytes, otherBytes := 0, len(extra)+len(b.rows)+len(b.paths)
	for _, list := range b.lists {
		termBytes += 10 + len(list.encoded)
	}
	for _, block := range b.records {
		otherBytes += len(block)
	}
	file := blockfile.NewWriter((termBytes+otherBytes)*33/32 + 128)
	for _, block := range append([][]byte{extra, b.rows, b.paths}, b.records...) {
		file.Add(block)
	}
	buckets, lists := termBytes/bucketBytes+1, b.lists
	var bucket []byte
	for n := range buckets {
		bucket = bucket[:0]
		for ; len(lists) > 0 && bucketOf(lists[0].term, buckets) == n; lists = lists[1:] {
			bucket = appendChunk(order.AppendUint64(bucket, uint64(lists[0].term)), lists[0].encoded)
		}
		file.Add(bucket)
	}
	*b = Builder{}
	return file.Finish()
}
