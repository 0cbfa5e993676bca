package defect

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestEachDefectIsFoundByItsOwnName(t *testing.T) {
	seen := map[string]bool{}
	for _, d := range All() {
		if seen[d.Name] || !matching(`^[a-z0-9]+(-[a-z0-9]+)+$`)(d.Name) {
			t.Errorf("the name %q is taken, or is not some words joined by hyphens", d.Name)
		}
		seen[d.Name] = true
		if found, err := Find(d.Name); err != nil || found.mistake == nil || slices.Contains(found.Breaks, found.Control) {
			t.Errorf("%s: want a mistake, and a control that it does not break: %v", d.Name, err)
		}
	}
}

// A defect follows paths that come from a catalogue, which may be a live one.
func TestAPathFromOutsideStaysWithinItsFence(t *testing.T) {
	outside := t.TempDir()
	fence := filepath.Join(outside, "root")
	writeWithin(outside, filepath.Join(fence, "skills", "first"), nil)
	if err := os.Symlink(outside, filepath.Join(fence, "link")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"../climbed", "../../escaped", "../link/escaped"} {
		writeWithin(fence, filepath.Join(fence, "skills", name), nil)
	}
	if !exists(filepath.Join(fence, "climbed")) || exists(filepath.Join(outside, "escaped")) {
		t.Errorf("want a file that climbed within the fence, and none outside: %v", filesIn(outside))
	}
}
