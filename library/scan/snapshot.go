package scan

import (
	"slices"
	"sync"

	"github.com/skillconform/skillconform/library/search"
	"github.com/skillconform/skillconform/library/skill"
)

// Snapshot is the library for one turn. The disk is checked when the first
// question is asked, no further than that question needs. It is safe for
// concurrent use and needs no closing.
type Snapshot struct {
	scanner *Scanner
	roots   []Root

	mutex sync.Mutex
	view  *view
}

// Search returns the skills that match, best first: only those that win their
// name and that the model may see. See search.Top for the limit.
func (s *Snapshot) Search(query search.Query) []Hit {
	return ask(s, care{}, func(r *resolver) []Hit {
		served := func(yield func(Hit) bool) {
			// Each track has its own best, so that memories cannot crowd out a skill.
			best := map[skill.Track]float64{}
			for scored := range search.Rank(r.corpus, query) {
				it := r.item(scored.Doc)
				if it.Flags.Has(hiddenFromModel) || scored.OutclassedBy(best[it.track()]) {
					continue
				}
				f := r.file(scored.Doc)
				if r.winner(f) != f || r.isAlias(f) {
					continue
				}
				best[it.track()] = max(best[it.track()], scored.Score)
				if !yield(Hit{r.entry(f), scored.Score}) {
					return
				}
			}
		}
		return search.Top(served, query.Limit, func(hit Hit) skill.Track { return hit.Track })
	})
}

// Judge scores documents that are not on disk, such as a catalogue's hits, on
// the scale of Search and behind its gate. An irrelevant one scores 0.
func (s *Snapshot) Judge(query search.Query, docs []search.Document) []float64 {
	return ask(s, care{}, func(r *resolver) []float64 { return search.Judge(r.corpus, query, docs) })
}

// ByName returns every file that has the name: winners first, then the shadowed, each by precedence.
func (s *Snapshot) ByName(name string) []Entry {
	return ask(s, care{}, func(r *resolver) []Entry {
		var winners, losers []Entry
		for _, f := range r.group(key{byName, name}) {
			if r.isAlias(f) {
				continue
			}
			if e := r.entry(f); e.ShadowedBy == nil {
				winners = append(winners, e)
			} else {
				losers = append(losers, e)
			}
		}
		return append(winners, losers...)
	})
}

// ByOrigin returns the copy that stands for an origin. Its name may still be shadowed.
func (s *Snapshot) ByOrigin(origin string) (Entry, bool) {
	found := ask(s, care{markers: true}, func(r *resolver) *Entry {
		for _, f := range r.group(key{byOrigin, origin}) {
			if !r.isAlias(f) {
				return new(r.entry(f))
			}
		}
		return nil
	})
	if found == nil {
		return Entry{}, false
	}
	return *found, true
}

// Files returns every skill file that loads, shadowed ones too, by precedence.
// A file that several paths lead to is there once.
func (s *Snapshot) Files() []Entry {
	return ask(s, care{markers: true}, func(r *resolver) []Entry {
		files := r.all()
		entries := make([]Entry, len(files))
		for i, f := range files {
			entries[i] = r.entry(f)
		}
		return entries
	})
}

// Roots returns what became of each root, by rank.
func (s *Snapshot) Roots() []RootState {
	return ask(s, care{}, func(r *resolver) []RootState { return slices.Clone(r.states) })
}

// ask answers a question, and again with more care if the answer turns out to
// rest on unchecked markers or a damaged cache.
func ask[T any](s *Snapshot, how care, question func(*resolver) T) T {
	for {
		r := newResolver(s.look(how))
		answer := question(r)
		switch {
		case r.damaged() && !how.rebuild:
			how = care{markers: true, rebuild: true}
		case r.needsMarkers:
			how.markers = true
		default:
			return answer
		}
	}
}

func (s *Snapshot) look(how care) *view {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.view == nil || how.markers && !s.view.care.markers || how.rebuild && !s.view.care.rebuild {
		s.view = s.scanner.look(s.roots, how, s.view)
	}
	return s.view
}
