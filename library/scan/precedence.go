package scan

import (
	"path/filepath"
	"slices"

	"github.com/skillconform/skillconform/library/internal/fsprobe"
	"github.com/skillconform/skillconform/library/internal/segment"
	"github.com/skillconform/skillconform/library/skill"
)

// file is a skill whose record has been read.
type file struct {
	item
	segment.Record
	markerChecked bool
}

// resolver decides which files win. It looks only at the rivals of the files
// that it is asked about, so a turn reads a handful of records.
type resolver struct {
	corpus
	files  map[uint32]*file
	groups map[key][]*file
	// complete is set once groups holds every file.
	complete bool
	// needsMarkers is set when an answer hangs on markers that the view has not checked.
	needsMarkers bool
}

func newResolver(v *view) *resolver {
	return &resolver{corpus: v.corpus(), files: map[uint32]*file{}, groups: map[key][]*file{}}
}

func (r *resolver) file(doc uint32) *file {
	if r.files[doc] == nil {
		r.files[doc] = &file{item: r.item(doc), Record: r.record(doc)}
	}
	return r.files[doc]
}

func sortFiles(files []*file) {
	slices.SortFunc(files, func(a, b *file) int { return byPrecedence(a.item, b.item) })
}

// group returns the files that share a key, the best first.
func (r *resolver) group(k key) []*file {
	files, known := r.groups[k]
	if known || r.complete {
		return files
	}
	for _, p := range r.AppendPostings(nil, k.term()) {
		if f := r.file(p.Doc); slices.Contains(keysOf(f.Record), k) {
			files = append(files, f)
		}
	}
	sortFiles(files)
	r.groups[k] = files
	return files
}

// all returns every file once, the best first.
func (r *resolver) all() []*file {
	items := r.items(isSkill)
	files := make([]*file, len(items))
	for i, it := range items {
		files[i] = &file{item: it, Record: r.record(it.doc)}
	}
	sortFiles(files)
	r.groups, r.complete = make(map[key][]*file, 2*len(files)), true
	for _, f := range files {
		for _, k := range keysOf(f.Record) {
			r.groups[k] = append(r.groups[k], f)
		}
	}
	return slices.DeleteFunc(files, r.isAlias)
}

// best returns the first of a file's group that is not out of the running.
func (r *resolver) best(f *file, k key, out func(*file) bool) *file {
	for _, rival := range r.group(k) {
		if rival == f || !out(rival) {
			return rival
		}
	}
	return f
}

// isAlias reports a second path to a file, which counts for nothing.
func (r *resolver) isAlias(f *file) bool {
	return r.best(f, key{byIdentity, f.Identity}, func(*file) bool { return false }) != f
}

// origin is the one way to a file's origin. Most skills have no marker, and an
// answer about those is right whatever the other markers say, so only theirs
// are checked. Any other answer asks for the check of all.
func (r *resolver) origin(f *file) string {
	if !r.care.markers && !r.needsMarkers && !f.markerChecked {
		f.markerChecked = true
		stat := func(item string) fsprobe.Info { return fsprobe.Stat(absolute(f.root.Dir, item)) }
		r.needsMarkers = f.Origin != "" || markerStamp(stat, f.Row) != f.MarkerStamp
	}
	return f.Origin
}

// originWinner is the file that stands for f's origin: f itself if it has none.
func (r *resolver) originWinner(f *file) *file {
	if r.origin(f) == "" {
		return f
	}
	return r.best(f, key{byOrigin, f.Origin}, r.isAlias)
}

// winner is the file that is used in f's place, which may be f. Origins
// collapse first; then names shadow, unless both files are installs.
func (r *resolver) winner(f *file) *file {
	f = r.originWinner(f)
	rival := r.best(f, key{byName, f.Name}, func(rival *file) bool { return r.isAlias(rival) || r.originWinner(rival) != rival })
	if f.Origin != "" && rival.Origin != "" {
		return f
	}
	return rival
}

func (r *resolver) entry(f *file) Entry {
	place := f.place()
	e := Entry{
		Name: f.Name, Description: f.Description, WhenToUse: f.WhenToUse,
		Path: place.Path, Dir: filepath.Dir(place.Path), Flat: f.Flags.Has(isFlat),
		Root: f.root.Dir, Rank: f.rank(), Level: place.Level,
		Origin: r.origin(f), Track: f.track(), Requires: f.Requires,
		ModelInvocable: !f.Flags.Has(hiddenFromModel), UserInvocable: !f.Flags.Has(hiddenFromUser),
	}
	if e.Origin != "" {
		if e.InstallDir = e.Dir; depthOf(f.Path) > 1 {
			e.InstallDir = filepath.Dir(e.Dir)
		}
	}
	if winner := r.winner(f); winner != f {
		e.ShadowedBy = new(winner.place())
	}
	return e
}

func (i item) track() skill.Track {
	if i.Flags.Has(onMemoryTrack) {
		return skill.TrackMemory
	}
	return skill.TrackSkill
}
