// Package hashtable is a map for keys that are hashes already. A first scan
// looks up every word that it reads, and Go's map, which hashes the key again,
// would be a third of its time.
package hashtable

const minSlots = 64

type slot[V any] struct {
	value V
	key   uint64
}

// Table maps well-mixed keys to values. The zero value is empty. The keys 0 and 1 are one key.
type Table[V any] struct {
	slots []slot[V]
	used  int
}

// Len is the number of keys.
func (t *Table[V]) Len() int { return t.used }

// Clear removes all keys and keeps the memory.
func (t *Table[V]) Clear() {
	clear(t.slots)
	t.used = 0
}

// Has reports whether the key is there. It does not write, so goroutines may share it.
func (t *Table[V]) Has(key uint64) bool { return t.used > 0 && t.find(max(key, 1)).key != 0 }

// At returns the key's value, which it adds as zero if need be. The pointer is valid until the next call.
func (t *Table[V]) At(key uint64) (value *V, isNew bool) {
	if 2*t.used >= len(t.slots) {
		t.grow()
	}
	key = max(key, 1)
	s := t.find(key)
	if isNew = s.key == 0; isNew {
		s.key = key
		t.used++
	}
	return &s.value, isNew
}

func (t *Table[V]) find(key uint64) *slot[V] {
	mask := uint64(len(t.slots) - 1)
	for i := key; ; i++ {
		if s := &t.slots[i&mask]; s.key == key || s.key == 0 {
			return s
		}
	}
}

func (t *Table[V]) grow() {
	old := t.slots
	t.slots = make([]slot[V], max(minSlots, 2*len(old)))
	// A new page that is read before it is written faults twice, and stops the other processors.
	clear(t.slots)
	for _, s := range old {
		if s.key != 0 {
			*t.find(s.key) = s
		}
	}
}
