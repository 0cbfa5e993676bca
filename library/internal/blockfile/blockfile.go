// Package blockfile is an immutable file of numbered blocks, each with a
// checksum, so that a reader pays only for the blocks that it reads and still
// never uses a damaged byte.
//
// The layout is the blocks, a table of each block's end and checksum, and a
// trailer with the number of blocks and the table's checksum.
package blockfile

import (
	"bufio"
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

// Writer writes a file block by block.
type Writer struct {
	// out remembers its first error, for Finish.
	out   *bufio.Writer
	size  uint64
	table []byte
}

// NewWriter starts a file.
func NewWriter(out io.Writer) *Writer { return &Writer{out: bufio.NewWriterSize(out, 32<<10)} }

// Add appends a block.
func (w *Writer) Add(block []byte) {
	_, _ = w.out.Write(block)
	w.size += uint64(len(block))
	w.table = order.AppendUint64(order.AppendUint64(w.table, w.size), xxhash.Sum64(block))
}

// Finish ends the file, and returns its ID.
func (w *Writer) Finish() (uint64, error) {
	id := xxhash.Sum64(w.table)
	_, _ = w.out.Write(order.AppendUint64(order.AppendUint64(w.table, uint64(len(w.table)/rowSize)), id))
	return id, w.out.Flush()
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

// Size is that of the nth block and all after it.
func (r *Reader) Size(n int) int { return int(r.start(r.Len()) - r.start(n)) }

func (r *Reader) start(n int) uint64 {
	if n == 0 {
		return 0
	}
	return order.Uint64(r.table[(n-1)*rowSize:])
}

// Block reads one block, into buffer if that is large enough.
func (r *Reader) Block(n int, buffer []byte) ([]byte, error) {
	if n < 0 || n >= r.Len() {
		return nil, ErrDamaged
	}
	start, end := r.start(n), r.start(n+1)
	if start > end || end > r.size {
		return nil, ErrDamaged
	}
	block := slices.Grow(buffer[:0], int(end-start))[:end-start]
	if _, err := r.source.ReadAt(block, int64(start)); err != nil {
		return nil, err
	}
	if xxhash.Sum64(block) != order.Uint64(r.table[n*rowSize+8:]) {
		return nil, ErrDamaged
	}
	return block, nil
}
