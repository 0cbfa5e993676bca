package search

import (
	"cmp"
	"iter"
	"slices"

	"github.com/skillconform/skillconform/library/skill"
)

// Candidate is what Fuse needs to know of a hit.
type Candidate struct {
	// Origin is empty for a skill that was not installed.
	Origin string
	Name   string
	Track  skill.Track
	// Score comes from Rank or Judge, which share one scale.
	Score float64
}

// Fuse merges hits on disk with the catalogues' into at most limit, best first.
//
// Hits of one origin are one skill: the copy on disk stands for it, at the
// better score. A remote hit is dropped if it scores 0, or has the name of a
// hit that the user put on disk by hand.
func Fuse[T any](limit int, local, remote []T, describe func(T) Candidate) []T {
	type fused struct {
		Candidate
		hit T
	}
	var all []fused
	for i, hit := range slices.Concat(local, remote) {
		c, isRemote := describe(hit), i >= len(local)
		twin := slices.IndexFunc(all, func(kept fused) bool {
			return c.Origin != "" && kept.Origin == c.Origin || isRemote && kept.Origin == "" && kept.Name == c.Name
		})
		switch {
		case twin >= 0:
			all[twin].Score = max(all[twin].Score, c.Score)
		case !isRemote || c.Score > 0:
			all = append(all, fused{c, hit})
		}
	}
	slices.SortStableFunc(all, func(a, b fused) int { return cmp.Compare(b.Score, a.Score) })
	var hits []T
	for _, f := range Top(slices.Values(all), limit, func(f fused) skill.Track { return f.Track }) {
		hits = append(hits, f.hit)
	}
	return hits
}

// Top takes the first limit of hits that come best first, or all for a limit
// of zero or less. Where two or more slots would all go to the memory track,
// the last goes to the best hit of the skill track, if there is one.
func Top[T any](hits iter.Seq[T], limit int, track func(T) skill.Track) []T {
	var top []T
	hasSkill := false
	for hit := range hits {
		isSkill := track(hit) != skill.TrackMemory
		hasSkill = hasSkill || isSkill
		if limit <= 0 || len(top) < limit {
			top = append(top, hit)
		} else if isSkill {
			top[limit-1] = hit
		}
		if len(top) == limit && (hasSkill || limit == 1) {
			break
		}
	}
	return top
}
