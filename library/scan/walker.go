package scan

import (
	"slices"
	"sync"
	"time"

	"github.com/skillconform/skillconform/library/internal/fsprobe"
	"github.com/skillconform/skillconform/library/internal/segment"
	"github.com/skillconform/skillconform/library/search"
)

// walker reads one root. Items that have not changed since the last walk are
// marked as kept; only the others are read and built.
type walker struct {
	site       site
	maxFolders int
	started    time.Time
	visited    map[fsprobe.FileID]string
	ancestors  func() []fsprobe.FileID
	analyzers  [maxReaders]search.Analyzer

	old       *index
	unchanged map[string]uint32
	// kept is by item of old. A path is visited once, so no two threads write one element.
	kept []bool

	// inMemory is set after damage was found, so that no answer rests on the disk again.
	inMemory bool
	batches  batches
}

func (s *Scanner) newWalker(at site, old *index, changed []bool, inMemory bool) *walker {
	w := &walker{
		site: at, maxFolders: s.maxFolders, started: s.now(), inMemory: inMemory,
		old: old, unchanged: make(map[string]uint32, old.len()), kept: make([]bool, old.len()),
	}
	if !inMemory {
		w.batches.spool.Dir = s.cacheDir
	}
	w.ancestors = sync.OnceValue(w.findAncestors)
	for n := range uint32(old.len()) {
		if old.isLive(n) && !changed[n] {
			w.unchanged[old.row(n).Path] = n
		}
	}
	return w
}

// oldItem is an item of the last walk that passed the freshness check.
type oldItem struct {
	segment.Row
	number uint32
}

// reuse keeps the old item of a path, if there is one that fits.
func (w *walker) reuse(path string, fits func(oldItem) bool) bool {
	n, found := w.unchanged[path]
	if !found || !fits(oldItem{w.old.row(n), n}) {
		return false
	}
	w.kept[n] = true
	return true
}

// note records an item that is no skill, with the cause of its diagnostic if it has one.
func (w *walker) note(row segment.Row, kind segment.Flags, cause string) {
	row.Flags |= kind
	var record segment.Record
	if cause != "" {
		row.Flags |= hasNotes
		record.Notes = []string{cause}
	}
	if !w.reuse(row.Path, func(old oldItem) bool {
		return old.Row == row && (cause == "" || slices.Equal(w.old.cursor().record(old.number).Notes, record.Notes))
	}) {
		w.batches.addNote(row, record)
	}
}

// guard returns the flags of a link: none outside a project.
func (w *walker) guard(item string) segment.Flags {
	if w.site.project == "" {
		return 0
	}
	return guarded | flagIf(w.site.leavesProject(item), escapes)
}
