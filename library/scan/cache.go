package scan

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/skillconform/skillconform/library/internal/cachedir"
	"github.com/skillconform/skillconform/library/internal/segment"
)

// cacheFormat must change whenever the same files would give other items,
// terms or bytes. TestCacheFormatFollowsItsContent holds us to that.
const cacheFormat = "5"

// rootCache is the pair of files that holds one root's index between processes.
// Each segment starts its extra block with the owner, and a delta goes on with
// the ID of its base and the dead items.
type rootCache struct {
	dir cachedir.Dir
	// owner is all that an index depends on besides the files.
	owner string
}

func cacheOf(dir cachedir.Dir, at site) rootCache {
	return rootCache{dir, cacheFormat + "\x00" + strconv.Itoa(os.Geteuid()) + "\x00" + at.path + "\x00" + at.project + "\x00"}
}

func (c rootCache) baseName() string  { return fmt.Sprintf("%016x", xxhash.Sum64String(c.owner)) }
func (c rootCache) deltaName() string { return c.baseName() + "-delta" }

func (c rootCache) deltaHeader(base *segment.Segment) []byte {
	return binary.LittleEndian.AppendUint64([]byte(c.owner), base.ID())
}

// load returns what is usable of the files. A base without its delta is the
// whole result of an older walk, which the freshness check brings up to date.
func (c rootCache) load() *index {
	base := c.open(c.baseName(), []byte(c.owner))
	if base == nil {
		return newIndex(nil, nil, nil)
	}
	header := c.deltaHeader(base)
	if delta := c.open(c.deltaName(), header); delta != nil {
		return newIndex(base, delta, delta.Extra[len(header):])
	}
	return newIndex(base, nil, nil)
}

// readWholeBelow is the size at which one read costs as much as the small ones of a turn.
const readWholeBelow = 128 << 10

// open leaves a large file open for its segment. The collector closes it once no snapshot needs it.
func (c rootCache) open(name string, header []byte) *segment.Segment {
	file, size, err := c.dir.Open(name)
	if err != nil {
		return nil
	}
	var source io.ReaderAt = file
	if size < readWholeBelow {
		defer file.Close()
		data := make([]byte, size)
		// A short read leaves zeros, which fail their checksum.
		_, _ = file.ReadAt(data, 0)
		source = bytes.NewReader(data)
	}
	s, err := segment.Open(source, size)
	if err != nil || !bytes.HasPrefix(s.Extra, header) {
		_ = file.Close()
		return nil
	}
	return s
}

// commit makes a walk's result an index, and saves it if it can. It returns nil
// if the old index proved damaged on the way.
//
// A few changes go to the delta, which is cheap to write. Once they are a
// sixteenth of the root, everything is merged into a new base.
func (c rootCache) commit(w *walker) *index {
	old := w.old
	dead := make([]byte, (old.baseLen+7)/8)
	changes := w.builder.Len()
	for n, kept := range w.kept {
		inBase := n < int(old.baseLen)
		if inBase && !kept {
			dead[n/8] |= 1 << (n % 8)
		}
		if inBase != kept {
			changes++
		}
	}
	if old.delta != nil {
		w.builder.Carry(old.delta, func(n int) bool { return w.kept[int(old.baseLen)+n] })
	}
	merge := old.base == nil || changes > 8+int(old.baseLen)/16
	if merge && old.base != nil {
		w.builder.Carry(old.base, func(n int) bool { return w.kept[n] })
	}
	if old.damaged() {
		return nil
	}
	if !merge {
		return newIndex(old.base, c.save(c.deltaName(), w.builder.Finish(append(c.deltaHeader(old.base), dead...))), dead)
	}
	base := c.save(c.baseName(), w.builder.Finish([]byte(c.owner)))
	c.dir.Remove(c.deltaName())
	c.dir.Prune()
	return newIndex(base, nil, nil)
}

func (c rootCache) save(name string, data []byte) *segment.Segment {
	// Without the file the next process is slower, and no less right.
	_ = c.dir.Write(name, data)
	s, err := segment.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		panic(fmt.Sprintf("scan: a segment built in memory does not open: %v", err))
	}
	return s
}
