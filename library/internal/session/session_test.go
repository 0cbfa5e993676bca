package session

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/skillconform/skillconform/library/engine"
)

func TestANewSessionSweepsOnlyOldOnes(t *testing.T) {
	cache, sent := t.TempDir(), []engine.Skill{{Path: "/a", Body: "A"}}
	add := func(id string) {
		t.Helper()
		if err := Open(cache, "host", id).Add(sent); err != nil {
			t.Fatal(err)
		}
	}
	add("old")
	add("recent")
	if err := os.Chtimes(Open(cache, "host", "old").path, time.Time{}, time.Now().Add(-2*maxAge)); err != nil {
		t.Fatal(err)
	}
	sweeper := 0
	for !strings.HasPrefix(filepath.Base(Open(cache, "host", strconv.Itoa(sweeper)).path), sweepPrefix) {
		sweeper++
	}
	add(strconv.Itoa(sweeper))
	if old, recent := Open(cache, "host", "old").Has(sent[0]), Open(cache, "host", "recent").Has(sent[0]); old || !recent {
		t.Errorf("remembered: old %t, recent %t", old, recent)
	}
}
