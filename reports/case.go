package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/skillconform/skillconform/reports/internal/plain"
)

// Key is what makes two cases the same one, in one run or across runs.
type Key struct{ Host, Peer, Mode, Requirement, Scenario string }

// Key leaves out what may change while the case stays the same: its profile,
// a simulated partner's name, and the requirement that a story illustrates.
func (c Case) Key() Key {
	switch c.Kind {
	case KindStory:
		return Key{Scenario: c.Scenario}
	case KindPair:
		return Key{c.Host, c.Peer, c.Mode, c.Requirement, c.Scenario}
	default:
		return Key{c.Host, "", c.Mode, c.Requirement, c.Scenario}
	}
}

// ID is a stable name for the case that is safe in a path and in a URL.
func (k Key) ID() string {
	readable := plain.Join(" ", k.Requirement, k.Peer, k.Host, k.Mode)
	if k.Host == "" {
		readable = "story " + k.Scenario
	}
	return plain.Join("-", plain.Slug(readable), plain.Digest(k.Host, k.Peer, k.Mode, k.Requirement, k.Scenario))
}

// Title names the scenario: "S2 A kept skill is served once".
func (k Key) Title() string {
	if k.Host == "" {
		return "Story " + k.Scenario
	}
	return plain.Join(" ", k.Requirement, k.Scenario)
}

// Subject names the host, or for a pair the writer and then the reader.
func (k Key) Subject() string { return plain.Join(" → ", k.Peer, k.Host) }

func (k Key) String() string {
	if k.Host == "" {
		return k.Title()
	}
	return fmt.Sprintf("%s [%s]", k.Title(), plain.Join(", ", k.Subject(), k.Mode))
}

// Flaky tells whether the runs under --repeat disagree.
func (r Result) Flaky() bool {
	return len(r.Runs) > 1 && slices.Min(r.Runs) != slices.Max(r.Runs)
}

// StoppedAt is the step that decided a verdict other than PASS, or "" if none did.
func (r Result) StoppedAt() string {
	for _, step := range r.Steps {
		if step.Status == StepStopped {
			return step.String()
		}
	}
	return ""
}

func (s Step) String() string { return plain.Join(" ", strings.TrimSpace(s.Keyword), s.Text) }

// Tally counts verdicts.
type Tally [Fail + 1]int

// Count tallies the verdicts of results.
func Count(results []Result) Tally {
	var tally Tally
	for _, result := range results {
		tally.Add(result.Verdict)
	}
	return tally
}

// Add counts one verdict. What is no verdict counts as a FAIL, so that it cannot go unseen.
func (t *Tally) Add(v Verdict) {
	if !v.valid() {
		v = Fail
	}
	t[v]++
}

// Total is the number of verdicts counted.
func (t Tally) Total() int { return t[Pass] + t[Inconclusive] + t[Blocked] + t[Fail] }

// Worst is the worst verdict counted, or zero if there is none.
func (t Tally) Worst() Verdict {
	for _, v := range WorstFirst() {
		if t[v] > 0 {
			return v
		}
	}
	return 0
}

// String lists the counts that are not zero: "2 FAIL, 38 PASS".
func (t Tally) String() string {
	var parts []string
	for _, v := range WorstFirst() {
		if t[v] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", t[v], v))
		}
	}
	if len(parts) == 0 {
		return "no results"
	}
	return strings.Join(parts, ", ")
}

// WorstFirst lists the four verdicts.
func WorstFirst() []Verdict { return []Verdict{Fail, Blocked, Inconclusive, Pass} }
