package scan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skillconform/skillconform/library/internal/segment"
)

// Problems returns the diagnostics that may have cost the user a skill: those
// of kind Skipped and Unreadable. It is cheap enough for every turn.
func (s *Snapshot) Problems() []Diagnostic {
	return ask(s, care{}, func(r *resolver) []Diagnostic { return byPath(r.problems()) })
}

// Diagnostics returns everything that was skipped, repaired, shadowed or ignored, by path.
func (s *Snapshot) Diagnostics() []Diagnostic {
	return ask(s, care{markers: true}, func(r *resolver) []Diagnostic {
		return byPath(slices.Concat(r.problems(), r.unreadRoots(Ignored), r.notes(isIgnored, Ignored), r.barrenFolders(), r.aboutSkills()))
	})
}

// byPath also drops what a root inside another root reports a second time.
func byPath(all []Diagnostic) []Diagnostic {
	slices.SortStableFunc(all, func(a, b Diagnostic) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(all, func(a, b Diagnostic) bool { return a.Path == b.Path && a.Cause == b.Cause })
}

func (i item) diagnostic(kind Kind, cause string) Diagnostic {
	place := i.place()
	return Diagnostic{Kind: kind, Path: place.Path, Level: place.Level, Cause: cause}
}

func (r *resolver) problems() []Diagnostic {
	return slices.Concat(r.unreadRoots(Unreadable), r.notes(isUnreadable, Unreadable), r.notes(isSkipped, Skipped))
}

// unreadRoots reports roots that are Unreadable, or Ignored since they lead out of their project.
func (r *resolver) unreadRoots(kind Kind) []Diagnostic {
	var all []Diagnostic
	for _, state := range r.states {
		if state.Problem != "" && (state.Problem == leadsOutside) == (kind == Ignored) {
			all = append(all, Diagnostic{Kind: kind, Path: state.Dir, Level: state.Level, Cause: state.Problem})
		}
	}
	return all
}

func (r *resolver) notes(flag segment.Flags, kind Kind) []Diagnostic {
	var all []Diagnostic
	for _, it := range r.items(flag) {
		for _, cause := range r.record(it.doc).Notes {
			all = append(all, it.diagnostic(kind, cause))
		}
	}
	return all
}

func (r *resolver) aboutSkills() []Diagnostic {
	var all []Diagnostic
	for _, f := range r.all() {
		for _, cause := range f.Notes {
			all = append(all, f.diagnostic(Repaired, cause))
		}
		winner := r.winner(f)
		if winner == f {
			continue
		}
		shared := fmt.Sprintf("the name %q", winner.Name)
		if winner.Origin != "" && winner.Origin == f.Origin {
			shared = fmt.Sprintf("the origin %q", f.Origin)
		}
		place := winner.place()
		d := f.diagnostic(Shadowed, fmt.Sprintf("%s goes to the %s skill at %s", shared, place.Level, place.Path))
		d.Winner = &place
		all = append(all, d)
	}
	return all
}

// barrenFolders reports the topmost folders with no skill file anywhere below.
func (r *resolver) barrenFolders() []Diagnostic {
	type folderKey struct {
		part int
		path string
	}
	fertile := map[folderKey]bool{}
	for _, it := range r.items(isSkill | isSkipped) {
		for folder := folderOf(it.Path); !fertile[folderKey{it.part, folder}]; folder = folderOf(folder) {
			fertile[folderKey{it.part, folder}] = true
		}
	}
	var all []Diagnostic
	for _, it := range r.items(isFolder) {
		parent := folderOf(it.Path)
		if !isTop(it.Path) && !fertile[folderKey{it.part, it.Path}] && (isTop(parent) || fertile[folderKey{it.part, parent}]) {
			all = append(all, it.diagnostic(Ignored, "the folder holds no SKILL.md"))
		}
	}
	return all
}
