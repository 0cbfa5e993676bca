package scan

import (
	"bytes"
	"sync"

	"github.com/skillconform/skillconform/library/internal/cachedir"
	"github.com/skillconform/skillconform/library/internal/segment"
	"github.com/skillconform/skillconform/library/search"
)

// batches collects what a walk reads as small segments, which wait on disk to be merged.
// So the memory of a first scan hardly grows with the library.
type batches struct {
	skills [maxReaders]segment.Builder

	mutex sync.Mutex
	notes segment.Builder
	spool cachedir.Spool
	done  []segment.Part
}

func (b *batches) addSkill(worker int, row segment.Row, record segment.Record, terms []search.TermCounts) {
	builder := &b.skills[worker]
	if builder.Add(row, record, terms); builder.Full() {
		data := builder.Finish()
		b.mutex.Lock()
		defer b.mutex.Unlock()
		b.done = append(b.done, segment.Part{Segment: b.spill(data)})
	}
}

func (b *batches) addNote(row segment.Row, record segment.Record) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.notes.Add(row, record, nil)
}

// spill keeps in memory what the disk does not take.
func (b *batches) spill(data []byte) *segment.Segment {
	if file, err := b.spool.Put(data); err == nil {
		if s, err := segment.Open(file, int64(len(data))); err == nil {
			return s
		}
	}
	return segment.InMemory(bytes.Clone(data))
}

// finish returns all that was added.
func (b *batches) finish() []segment.Part {
	drain := func(builder *segment.Builder) {
		if builder.Len() > 0 {
			b.done = append(b.done, segment.Part{Segment: segment.InMemory(builder.Finish())})
		}
	}
	drain(&b.notes)
	for worker := range b.skills {
		drain(&b.skills[worker])
	}
	return b.done
}
