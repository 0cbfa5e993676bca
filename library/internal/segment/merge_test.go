package segment

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/skillconform/skillconform/library/internal/disk/disktest"
	"github.com/skillconform/skillconform/library/search"
)

func TestAMergeHoldsTheKeptItemsAndNoOthers(t *testing.T) {
	// The first and the last bucket, and three terms that share one.
	terms := []search.Term{0, 2, 1 << 62, 1<<62 + 1, 1<<62 + 2, 1<<64 - 2}
	disktest.SeedProperties(t, 100)
	rapid.Check(t, func(r *rapid.T) {
		var builder Builder
		var parts []Part
		var names []string
		want := map[search.Term][]search.Posting{}
		for part := range rapid.IntRange(0, 4).Draw(r, "parts") {
			keep := rapid.SliceOfN(rapid.Bool(), 0, 300).Draw(r, "keep")
			for n, kept := range keep {
				name := fmt.Sprint(part, "/", n)
				var held []search.TermCounts
				for _, term := range rapid.SliceOfDistinct(rapid.SampledFrom(terms), rapid.ID).Draw(r, "terms") {
					held = append(held, search.TermCounts{Term: term, Counts: search.Counts(n)})
					if kept {
						want[term] = append(want[term], search.Posting{Doc: uint32(len(names)), Counts: search.Counts(n)})
					}
				}
				if builder.Add(Row{Path: name}, Record{Name: name}, held); kept {
					names = append(names, name)
				}
			}
			parts = append(parts, Part{InMemory(bytes.Clone(builder.Finish())), keep})
		}

		var file bytes.Buffer
		id, err := Merge(&file, []byte("extra"), parts)
		merged := InMemory(file.Bytes()).Cursor()
		if err != nil || merged.ID() != id || string(merged.Extra) != "extra" || merged.Len() != len(names) {
			r.Fatalf("%v; extra %q and %d items, want %d", err, merged.Extra, merged.Len(), len(names))
		}
		for n, name := range names {
			if merged.Row(n).Path != name || merged.Record(n).Name != name {
				r.Fatalf("item %d is %v, %v; want %s", n, merged.Row(n), merged.Record(n), name)
			}
		}
		for _, term := range terms {
			if got := merged.AppendPostings(nil, term, 0); !slices.Equal(got, want[term]) {
				r.Fatalf("term %x: got %v; want %v", term, got, want[term])
			}
		}
	})
}
