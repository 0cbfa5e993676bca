package segment

import (
	"encoding/binary"
	"io"
	"iter"

	"github.com/skillconform/skillconform/library/internal/blockfile"
	"github.com/skillconform/skillconform/library/search"
)

const (
	// bucketBytes is the mean size of a block of terms. One read fetches a term's
	// postings, and with them its neighbours'.
	bucketBytes = 4 << 10
	// minBuckets keeps the blocks of a small library short, since its lists are, and each is passed over.
	minBuckets = 128
	// The usual sizes of a term with the length of its list, and of a posting.
	listOverhead = 10
	postingBytes = 2
)

// table is the blocks of rows and of paths.
type table struct{ rows, paths []byte }

func (t *table) add(row Row) {
	t.paths = append(t.paths, row.Path...)
	t.rows = row.appendTo(t.rows, len(t.paths))
}

// content is a segment to be written. Its large parts pass through a block at a time.
type content struct {
	extra   []byte
	table   table
	records iter.Seq[[]byte]
	// lists come in the order of their terms, and fill about listBytes.
	lists     iter.Seq2[search.Term, []search.Posting]
	listBytes int
}

// writeTo returns the segment's ID.
func (c content) writeTo(out io.Writer) (uint64, error) {
	file := blockfile.NewWriter(out)
	file.Add(c.extra)
	file.Add(c.table.rows)
	file.Add(c.table.paths)
	c.writeRecords(file)
	c.writeBuckets(file)
	return file.Finish()
}

func (c content) writeRecords(file *blockfile.Writer) {
	var block []byte
	count := 0
	for record := range c.records {
		block = appendChunk(block, record)
		if count++; count%recordsPerBlock == 0 {
			file.Add(block)
			block = block[:0]
		}
	}
	if len(block) > 0 {
		file.Add(block)
	}
}

func (c content) writeBuckets(file *blockfile.Writer) {
	buckets, written := max(c.listBytes/bucketBytes, minBuckets), 0
	var bucket, list []byte
	writeUpTo := func(n int) {
		for ; written < n; written++ {
			file.Add(bucket)
			bucket = bucket[:0]
		}
	}
	for term, postings := range c.lists {
		writeUpTo(bucketOf(term, buckets))
		list = appendEncoded(list[:0], postings)
		bucket = appendChunk(order.AppendUint64(bucket, uint64(term)), list)
	}
	writeUpTo(buckets)
}

// appendEncoded is the reverse of appendDecoded.
func appendEncoded(list []byte, postings []search.Posting) []byte {
	last := uint32(0)
	for _, p := range postings {
		list = append(binary.AppendUvarint(list, uint64(p.Doc-last)), byte(p.Counts))
		last = p.Doc
	}
	return list
}
