// Package segment stores what a scan found, and its inverted index, in a form
// that is used as it lies: a turn reads the table of paths and stamps, the
// postings of its query's terms, and the records of its few hits.
package segment

import (
	"encoding/binary"

	"github.com/skillconform/skillconform/library/internal/fsprobe"
	"github.com/skillconform/skillconform/library/search"
)

// The blocks of a segment, in order: these three, the records, the term buckets.
const (
	extraBlock = iota
	rowsBlock
	pathsBlock
	firstRecordBlock
)

const (
	recordsPerBlock = 16
	rowSize         = 30
)

var order = binary.LittleEndian

// Flags are the scanner's own facts about an item.
type Flags uint32

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Row is the part of an item that every turn reads.
type Row struct {
	// Path is slash-separated and relative to the root.
	Path        string
	Flags       Flags
	Stamp       fsprobe.Stamp
	MarkerStamp fsprobe.Stamp
	Lengths     search.Lengths
}

// appendTo writes all but the path, for which it notes where that ends.
func (r Row) appendTo(rows []byte, pathEnd int) []byte {
	rows = order.AppendUint32(rows, uint32(pathEnd))
	rows = order.AppendUint32(rows, uint32(r.Flags))
	rows = order.AppendUint64(rows, uint64(r.Stamp))
	rows = order.AppendUint64(rows, uint64(r.MarkerStamp))
	rows = order.AppendUint16(rows, r.Lengths.Name)
	rows = order.AppendUint16(rows, r.Lengths.Summary)
	return order.AppendUint16(rows, r.Lengths.Body)
}

// Row returns the nth row. It allocates nothing.
func (s *Segment) Row(n int) Row {
	row, start := s.rows[n*rowSize:][:rowSize], uint32(0)
	if n > 0 {
		start = order.Uint32(s.rows[(n-1)*rowSize:])
	}
	return Row{
		Path:        s.paths[start:order.Uint32(row)],
		Flags:       s.Flags(n),
		Stamp:       fsprobe.Stamp(order.Uint64(row[8:])),
		MarkerStamp: fsprobe.Stamp(order.Uint64(row[16:])),
		Lengths:     s.Lengths(n),
	}
}

// Flags is Row(n).Flags.
func (s *Segment) Flags(n int) Flags { return Flags(order.Uint32(s.rows[n*rowSize+4:])) }

// Lengths is Row(n).Lengths.
func (s *Segment) Lengths(n int) search.Lengths {
	fields := s.rows[n*rowSize+24:][:6]
	return search.Lengths{Name: order.Uint16(fields), Summary: order.Uint16(fields[2:]), Body: order.Uint16(fields[4:])}
}

// Record is the part of an item that is read on demand.
type Record struct {
	Name, Description, WhenToUse string
	Origin                       string
	// Identity is equal for two paths to one file.
	Identity string
	Requires []string
	// Notes are the causes of the item's diagnostics.
	Notes []string
}

func (r Record) encode() []byte {
	data := make([]byte, 0, len(r.Description)+128)
	for _, list := range [][]string{{r.Name, r.Description, r.WhenToUse, r.Origin, r.Identity}, r.Requires, r.Notes} {
		data = binary.AppendUvarint(data, uint64(len(list)))
		for _, text := range list {
			data = appendChunk(data, []byte(text))
		}
	}
	return data
}

func decodeRecord(data []byte) Record {
	var lists [3][]string
	for i := range lists {
		var count uint64
		count, data = cutNumber(data)
		for ; count > 0 && len(data) > 0; count-- {
			var text []byte
			text, data = cutChunk(data)
			lists[i] = append(lists[i], string(text))
		}
	}
	var fields [5]string
	copy(fields[:], lists[0])
	return Record{fields[0], fields[1], fields[2], fields[3], fields[4], lists[1], lists[2]}
}

func appendChunk(data, chunk []byte) []byte {
	return append(binary.AppendUvarint(data, uint64(len(chunk))), chunk...)
}

func cutChunk(data []byte) (chunk, rest []byte) {
	size, rest := cutNumber(data)
	size = min(size, uint64(len(rest)))
	return rest[:size], rest[size:]
}

func cutNumber(data []byte) (number uint64, rest []byte) {
	number, size := binary.Uvarint(data)
	if size <= 0 {
		return 0, nil
	}
	return number, data[size:]
}
