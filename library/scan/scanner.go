package scan

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/skillconform/skillconform/library/internal/cachedir"
	"github.com/skillconform/skillconform/library/internal/fsprobe"
	"github.com/skillconform/skillconform/library/internal/segment"
)

// maxResident bounds the roots that a long-lived Scanner keeps in memory.
const maxResident = 128

// Scanner scans roots, and remembers them between scans. It is safe for
// concurrent use, also beside other processes with the same cache directory.
type Scanner struct {
	cacheDir   cachedir.Dir
	maxFolders int
	now        func() time.Time

	mutex    sync.Mutex
	resident map[rootCache]*residentRoot
	scans    uint64
}

type residentRoot struct {
	// mutex makes turns that meet one change wait for one walk.
	mutex    sync.Mutex
	index    *index
	lastScan uint64
}

// New returns a Scanner that keeps an index of each root in cacheDir. That may
// be empty, missing, unwritable or deleted at any time: it only costs speed.
func New(cacheDir string) *Scanner {
	return &Scanner{cacheDir: cachedir.Dir(cacheDir), maxFolders: MaxFolders, now: time.Now, resident: map[rootCache]*residentRoot{}}
}

// Scan returns the skills that are in the roots now. Call it once a turn. It
// does not fail: whatever cannot be read is left out, with a diagnostic.
func (s *Scanner) Scan(roots []Root) *Snapshot {
	roots = slices.Clone(roots)
	for i := range roots {
		if dir, err := filepath.Abs(roots[i].Dir); err == nil && roots[i].Dir != "" {
			roots[i].Dir = dir
		}
	}
	slices.SortStableFunc(roots, func(a, b Root) int { return cmp.Compare(a.Rank, b.Rank) })
	return &Snapshot{scanner: s, roots: roots}
}

// care is how far a scan goes beyond the check of folders and skill files.
type care struct {
	// markers checks every skill's marker too.
	markers bool
	// rebuild takes nothing from the cache.
	rebuild bool
}

// look scans the roots. An earlier view of the same turn, if given, spares it the checks that were made for that.
func (s *Scanner) look(roots []Root, how care, earlier *view) *view {
	v := &view{care: how, states: make([]RootState, len(roots))}
	for i, at := range openSites(roots, v.states) {
		if at == nil {
			continue
		}
		x := s.refresh(*at, how, earlier)
		at.Close()
		v.states[i].Files = x.totals.Documents
		v.add(roots[i], x)
	}
	return v
}

// openSites opens each directory once, under its best root, and says in states what became of the others.
func openSites(roots []Root, states []RootState) []*site {
	sites := make([]*site, len(roots))
	first := map[fsprobe.FileID]*site{}
	for i, root := range roots {
		at, err := openSite(root)
		states[i] = RootState{Root: root, Exists: !errors.Is(err, fs.ErrNotExist)}
		if err != nil {
			if states[i].Exists {
				states[i].Problem = cause(err)
			}
			continue
		}
		id := at.Stat(".").ID
		if earlier := first[id]; earlier != nil && (id.Inode != 0 || earlier.path == at.path) {
			states[i].SameAs = earlier.path
			if at.project == "" {
				earlier.project = ""
			}
			at.Close()
			continue
		}
		first[id], sites[i] = at, at
	}
	return sites
}

func openSite(root Root) (*site, error) {
	dir, err := fsprobe.Open(root.Dir)
	if err != nil {
		return nil, err
	}
	at := &site{Dir: dir, path: root.Dir}
	if root.Project == "" {
		return at, nil
	}
	if at.project, err = filepath.Abs(root.Project); err == nil {
		at.project, err = filepath.EvalSymlinks(at.project)
	}
	if err != nil || at.leavesProject(".") {
		dir.Close()
		return nil, errors.New(leadsOutside)
	}
	return at, nil
}

// refresh returns an index that is right for the root as it is now.
func (s *Scanner) refresh(at site, how care, earlier *view) *index {
	cache := cacheOf(s.cacheDir, at)
	root := s.residentRoot(cache)
	root.mutex.Lock()
	defer root.mutex.Unlock()
	if root.index == nil && !how.rebuild {
		root.index = cache.load()
	}
	for old := root.index; ; how.rebuild = true {
		if old == nil || how.rebuild || old.damaged() {
			old = newIndex(nil, nil, nil)
		}
		checked := earlier != nil && slices.ContainsFunc(earlier.parts, func(p part) bool { return p.index == old })
		changed := old.check(func(row segment.Row) bool {
			return (checked || at.unchanged(row)) && (!how.markers || at.sameMarkers(row))
		})
		if changed != nil && checked {
			// A walk takes the word of the check for all that it does not read.
			earlier = nil
			changed = old.check(func(row segment.Row) bool { return at.unchanged(row) && at.sameMarkers(row) })
		}
		if changed == nil {
			return old
		}
		w := s.newWalker(at, old, changed, how.rebuild)
		w.walk()
		if root.index = cache.commit(w); root.index != nil {
			return root.index
		}
	}
}

func (s *Scanner) residentRoot(cache rootCache) *residentRoot {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.scans++
	root := s.resident[cache]
	if root == nil {
		if len(s.resident) >= maxResident {
			s.forgetOldest()
		}
		root = &residentRoot{}
		s.resident[cache] = root
	}
	root.lastScan = s.scans
	return root
}

func (s *Scanner) forgetOldest() {
	var oldest rootCache
	lastScan := s.scans
	for cache, root := range s.resident {
		if root.lastScan < lastScan {
			oldest, lastScan = cache, root.lastScan
		}
	}
	delete(s.resident, oldest)
}
