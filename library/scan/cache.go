package scan

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/skillconform/skillconform/library/internal/cachedir"
	"github.com/skillconform/skillconform/library/internal/segment"
)

// cacheFormat must change whenever the same files would give other items,
// terms or bytes. TestCacheFormatFollowsItsContent holds us to that.
const cacheFormat = "6"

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
// if the old index, or a batch on disk, proved damaged on the way.
//
// A few changes go to the delta, which is cheap to write. Once they are a
// sixteenth of the root, everything is merged into a new base.
func (c rootCache) commit(w *walker) *index {
	old, parts := w.old, w.batches.finish()
	defer w.batches.spool.Close()
	dead := make([]byte, (old.baseLen+7)/8)
	changes := 0
	for _, part := range parts {
		changes += part.Len()
	}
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
		parts = append(parts, segment.Part{Segment: old.delta, Keep: w.kept[old.baseLen:]})
	}
	if old.base != nil && changes <= 8+int(old.baseLen)/16 {
		delta := c.save(c.deltaName(), append(c.deltaHeader(old.base), dead...), parts, w.inMemory)
		if delta == nil || old.damaged() {
			return nil
		}
		return newIndex(old.base, delta, dead)
	}
	if old.base != nil {
		parts = append(parts, segment.Part{Segment: old.base, Keep: w.kept[:old.baseLen]})
	}
	base := c.save(c.baseName(), []byte(c.owner), parts, w.inMemory)
	if base == nil {
		return nil
	}
	c.dir.Remove(c.deltaName())
	c.dir.Prune()
	return newIndex(base, nil, nil)
}

// save merges the parts, and returns nil if one is damaged. The result is read back from
// its file, unless that cannot be written or another process has replaced it already.
func (c rootCache) save(name string, extra []byte, parts []segment.Part, inMemory bool) *segment.Segment {
	var id uint64
	merge := func(out io.Writer) (err error) {
		id, err = segment.Merge(out, extra, parts)
		if slices.ContainsFunc(parts, segment.Part.Damaged) {
			return errors.New("a part is damaged")
		}
		return err
	}
	// Without the file the next process is slower, and no less right.
	if c.dir.Write(name, merge) == nil && !inMemory {
		if saved := c.open(name, extra); saved != nil && saved.ID() == id {
			return saved
		}
	}
	var file bytes.Buffer
	if merge(&file) != nil {
		return nil
	}
	return segment.InMemory(file.Bytes())
}
