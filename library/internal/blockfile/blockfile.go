// Package blockfile is an immutable file of numbered blocks, each with a
// checksum, so that a reader pays only for the blocks that it reads and still
// never uses a damaged byte.
//
// The layout is the blocks, a table of each block's end and checksum, and a
// trailer with the number of blocks and the table's checksum.
package blockfile

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/cespare/xxhash/v2"
)

const (
	rowSize     = 16
	trailerSize = 16
)

// ErrDamaged means that the bytes are not those that were written.
var ErrDamaged = errors.New("the file is damaged")

var order = binary.LittleEndian

// Writer lays out a file in memory.
type Writer struct{ data, table []byte }

// NewWriter expects about size bytes.
func NewWriter(size int) *Writer { return &Writer{data: make([]byte, 0, size)} }

// Add appends a block that is made of the given parts.
func (w *Writer) Add(parts ...[]byte) {
	start := len(w.data)
	for _, part := range parts {
		w.data = append(w.data, part...)
	}
	w.table = order.AppendUint64(w.table, uint64(len(w.data)))
	w.table = order.AppendUint64(w.table, xxhash.Sum64(w.data[start:]))
}

// Finish returns the whole file.
func (w *Writer) Finish() []byte {
	w.data = append(w.data, w.table...)
	w.data = order.AppendUint64(w.data, uint64(len(w.table)/rowSize))
	return order.AppendUint64(w.data, xxhash.Sum64(w.table))
}

// Reader reads blocks. It is safe for concurrent use.
type Reader struct {
	source io.ReaderAt
	table  []byte
	size   uint64
	id     uint64
}

// Open reads and checks the table.
func Open(source io.ReaderAt, size int64) (*Reader, error) {
	var trailer [trailerSize]byte
	if size < trailerSize {
		return nil, ErrDamaged
	}
	if _, err := source.ReadAt(trailer[:], size-trailerSize); err != nil {
		return nil, err
	}
	blocks := order.Uint64(trailer[:])
	if blocks > uint64(size-trailerSize)/rowSize {
		return nil, ErrDamaged
	}
	r := &Reader{source: source, table: make([]byte, blocks*rowSize), size: uint64(size), id: order.Uint64(trailer[8:])}
	if _, err := source.ReadAt(r.table, size-trailerSize-int64(len(r.table))); err != nil {
		return nil, err
	}
	if xxhash.Sum64(r.table) != r.id {
		return nil, ErrDamaged
	}
	return r, nil
}

// ID is a digest of the whole content.
func (r *Reader) ID() uint64 { return r.id }

// Len is the number of blocks.
func (r *Reader) Len() int { return len(r.table) / rowSize }

// Block reads one block, into buffer if that is large enough.
func (r *Reader) Block(n int, buffer []byte) ([]byte, error) {
	if n < 0 || n >= r.Len() {
		return nil, ErrDamaged
	}
	row := r.table[n*rowSize:]
	start, end := uint64(0), order.Uint64(row)
	if n > 0 {
		start = order.Uint64(r.table[(n-1)*rowSize:])
	}
	if start > end || end > r.size {
		return nil, ErrDamaged
	}
	block := slices.Grow(buffer[:0], int(end-start))[:end-start]
	if _, err := r.source.ReadAt(block, int64(start)); err != nil {
		return nil, err
	}
	if xxhash.Sum64(block) != order.Uint64(row[8:]) {
		return nil, ErrDamaged
	}
	return block, nil
}
