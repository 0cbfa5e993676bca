package segment

import (
	"bytes"
	"fmt"
	"io"
	"sync/atomic"
	"unsafe"

	"github.com/skillconform/skillconform/library/internal/blockfile"
	"github.com/skillconform/skillconform/library/search"
)

// Segment is an immutable list of items. It is safe for concurrent use.
//
// A block that turns out to be damaged reads as empty and sets Damaged, so the
// caller must ask that before it trusts an answer.
type Segment struct {
	file *blockfile.Reader
	// Extra is what was given to Merge.
	Extra       []byte
	rows        []byte
	paths       string
	firstBucket int
	buckets     int
	damaged     atomic.Bool
}

// Open reads the rows of a segment.
func Open(source io.ReaderAt, size int64) (*Segment, error) {
	file, err := blockfile.Open(source, size)
	if err != nil {
		return nil, err
	}
	s := &Segment{file: file}
	s.Extra, s.rows = s.block(extraBlock, nil), s.block(rowsBlock, nil)
	paths := s.block(pathsBlock, nil)
	// Nothing else holds these bytes, and a copy would cost every turn.
	s.paths = unsafe.String(unsafe.SliceData(paths), len(paths))
	s.firstBucket = firstRecordBlock + (s.Len()+recordsPerBlock-1)/recordsPerBlock
	s.buckets = file.Len() - s.firstBucket
	if s.Damaged() || s.buckets < 1 {
		return nil, blockfile.ErrDamaged
	}
	return s, nil
}

// InMemory opens a file that was just made, and that nothing else may change.
func InMemory(data []byte) *Segment {
	s, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		panic(fmt.Sprintf("a segment built in memory does not open: %v", err))
	}
	return s
}

// ID is a digest of the content.
func (s *Segment) ID() uint64 { return s.file.ID() }

// Len is the number of items.
func (s *Segment) Len() int { return len(s.rows) / rowSize }

// Damaged reports whether any read so far has failed.
func (s *Segment) Damaged() bool { return s.damaged.Load() }

func (s *Segment) block(n int, buffer []byte) []byte {
	block, err := s.file.Block(n, buffer)
	if err != nil {
		s.damaged.Store(true)
	}
	return block
}

// Cursor reads records and postings for one goroutine, reusing its buffers.
type Cursor struct {
	*Segment
	recordBlock     int
	records, bucket []byte
}

// Cursor starts reading.
func (s *Segment) Cursor() *Cursor { return &Cursor{Segment: s} }

// Record returns the nth record. Reading in order is cheapest.
func (c *Cursor) Record(n int) Record { return decodeRecord(c.encodedRecord(n)) }

func (c *Cursor) encodedRecord(n int) []byte {
	if block := firstRecordBlock + n/recordsPerBlock; block != c.recordBlock {
		c.records, c.recordBlock = c.block(block, c.records), block
	}
	record, rest := cutChunk(c.records)
	for range n % recordsPerBlock {
		record, rest = cutChunk(rest)
	}
	return record
}

// AppendPostings appends the items that have a term, numbered from first.
func (c *Cursor) AppendPostings(to []search.Posting, term search.Term, first uint32) []search.Posting {
	c.bucket = c.block(c.firstBucket+bucketOf(term, c.buckets), c.bucket)
	for rest := c.bucket; len(rest) > 0; {
		var found search.Term
		var list []byte
		if found, list, rest = cutList(rest); found == term {
			return appendDecoded(to, list, first)
		} else if found > term {
			break
		}
	}
	return to
}

func bucketOf(term search.Term, buckets int) int {
	return int(uint64(term) >> 32 * uint64(buckets) >> 32)
}

// cutList takes one term and its encoded postings from a bucket.
func cutList(bucket []byte) (term search.Term, list, rest []byte) {
	if len(bucket) < 8 {
		return 0, nil, nil
	}
	list, rest = cutChunk(bucket[8:])
	return search.Term(order.Uint64(bucket)), list, rest
}

// appendDecoded reads pairs of a gap between item numbers and a byte of counts.
func appendDecoded(to []search.Posting, list []byte, doc uint32) []search.Posting {
	for len(list) >= 2 {
		gap, rest := uint64(list[0]), list[1:]
		if gap >= 0x80 {
			if gap, rest = cutNumber(list); len(rest) == 0 {
				break
			}
		}
		doc += uint32(gap)
		to = append(to, search.Posting{Doc: doc, Counts: search.Counts(rest[0])})
		list = rest[1:]
	}
	return to
}
