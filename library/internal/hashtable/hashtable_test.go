package hashtable_test

import (
	"testing"

	"github.com/skillconform/skillconform/library/internal/hashtable"
)

func TestValuesSurviveCollisionsAndGrowth(t *testing.T) {
	var table hashtable.Table[uint64]
	// All these keys want the last slot, so the search has to wrap around.
	key := func(n uint64) uint64 { return n<<32 | 0xffffffff }
	for n := range uint64(500) {
		value, isNew := table.At(key(n))
		if *value = n; !isNew {
			t.Fatalf("key %d was there already", n)
		}
	}
	for n := range uint64(500) {
		if value, isNew := table.At(key(n)); isNew || *value != n {
			t.Fatalf("key %d has value %d", n, *value)
		}
	}
	if table.Len() != 500 || table.Has(key(500)) {
		t.Errorf("%d keys, or one that was never added", table.Len())
	}
	if table.Clear(); table.Has(key(1)) {
		t.Error("a key survived Clear")
	}
}
