package search

import (
	"container/heap"
	"iter"
	"math"
)

// BM25F: the fields' counts are weighted and summed, then saturate once.
const (
	saturation    = 2.0
	nameWeight    = 2.0
	bodyWeight    = 0.22
	summaryLength = 0.5 // BM25's b for the description
	bodyLength    = 0.75
	// querySaturation is BM25's k3: a word that a long prompt repeats is its subject.
	querySaturation = 2.0
	everydayScore   = 0.9
	// openingScore is for the first sentence, which tends to be the request; the rest is background.
	openingScore = 1.25
	// nameScore is shared among the words of a name, so that "pdf" is more about PDF than "pdf-form-filler".
	nameScore = 0.35
)

// Scored is a document that passed the gate.
type Scored struct {
	Doc   uint32
	share float32
	Score float64
}

// OutclassedBy reports a hit that is noise beside one with the given score.
// The caller applies it, since only it knows which hits can be served.
func (s Scored) OutclassedBy(best float64) bool { return s.Score < best*float64(s.share) }

// match is the state of a document that has a term of the query.
type match struct {
	evidence
	score float32
	// perSummaryHit and perBodyHit are the fields' weights at this document's lengths.
	perSummaryHit, perBodyHit float32
	doc                       uint32
	nameLength                uint16
}

// tally holds a match only for the documents that a query touches.
type tally struct {
	corpus Corpus
	totals Totals
	// places is by document, and one more than the position in matches.
	places  []uint32
	matches []match
}

func (t *tally) match(doc uint32) *match {
	if t.places[doc] == 0 {
		lengths := t.corpus.Lengths(doc)
		relative := func(length uint16, total int) float32 {
			return float32(length) * float32(t.totals.Documents) / float32(max(1, total))
		}
		t.matches = append(t.matches, match{
			doc: doc, nameLength: lengths.Name,
			perSummaryHit: 1 / (1 - summaryLength + summaryLength*relative(lengths.Summary, t.totals.Summary)),
			perBodyHit:    bodyWeight / (1 - bodyLength + bodyLength*relative(lengths.Body, t.totals.Body)),
		})
		t.places[doc] = uint32(len(t.matches))
	}
	return &t.matches[t.places[doc]-1]
}

func (t *tally) inverseFrequency(holders int) float32 {
	return float32(math.Log(1 + (float64(t.totals.Documents-holders)+0.5)/(float64(holders)+0.5)))
}

// add scores one term, and returns the most that it can give a document.
func (t *tally) add(term termEvidence, postings []Posting) float32 {
	weight := t.inverseFrequency(len(postings)) * float32(term.count) * (querySaturation + 1) / (float32(term.count) + querySaturation)
	if term.everyday() {
		weight *= everydayScore
	}
	if term.inOpening {
		weight *= openingScore
	}
	for _, p := range postings {
		m := t.match(p.Doc)
		hits := float32(p.Counts.summary())*m.perSummaryHit + float32(p.Counts.body())*m.perBodyHit
		if p.Counts&inName != 0 {
			hits += nameWeight
			m.score += weight * nameScore / float32(max(1, m.nameLength))
		}
		saturated := hits / (hits + saturation)
		m.score += weight * saturated
		m.add(&term, p.Counts, saturated*(1+saturation))
	}
	return weight * (1 + nameScore)
}

// Rank yields the documents that are relevant to the query, best first. It ignores Query.Limit.
func Rank(corpus Corpus, query Query) iter.Seq[Scored] {
	parsed := parseQuery(query.Text)
	t := tally{corpus: corpus, totals: corpus.Totals()}
	// Memory that is never touched costs nothing, and growing would.
	t.places, t.matches = make([]uint32, t.totals.Slots), make([]match, 0, t.totals.Documents)
	postings := make([]Posting, 0, t.totals.Slots)
	ceiling := float32(1)
	for i, term := range parsed.terms {
		for _, form := range [...]Term{term.term, term.synonym} {
			if form == noTerm {
				continue
			}
			if postings = corpus.AppendPostings(postings[:0], form); len(postings) > 0 {
				ceiling += t.add(weigh(term, i, postings, t.totals.Documents), postings)
			}
		}
	}
	if parsed.asName != noTerm {
		for _, p := range corpus.AppendPostings(postings[:0], parsed.asName) {
			m := t.match(p.Doc)
			// Just enough to come first, without making all others noise.
			m.isNamed, m.score = true, ceiling
		}
	}
	passed := &ranking{corpus: corpus}
	gate := newGate(query.Mode, parsed, t.totals.Documents)
	for i := range t.matches {
		m := &t.matches[i]
		if share, ok := gate.admit(&m.evidence, m.nameLength); ok {
			passed.hits = append(passed.hits, Scored{m.doc, share, float64(m.score)})
		}
	}
	return passed.bestFirst
}

// ranking is a heap, since most callers want two hits of hundreds.
type ranking struct {
	corpus Corpus
	hits   []Scored
}

func (r *ranking) bestFirst(yield func(Scored) bool) {
	for heap.Init(r); len(r.hits) > 0 && yield(r.hits[0]); {
		heap.Pop(r)
	}
}

func (r *ranking) Len() int      { return len(r.hits) }
func (r *ranking) Swap(i, j int) { r.hits[i], r.hits[j] = r.hits[j], r.hits[i] }
func (r *ranking) Push(hit any)  { r.hits = append(r.hits, hit.(Scored)) }

func (r *ranking) Less(i, j int) bool {
	if a, b := r.hits[i].Score, r.hits[j].Score; a != b {
		return a > b
	}
	return r.corpus.Compare(r.hits[i].Doc, r.hits[j].Doc) < 0
}

func (r *ranking) Pop() any {
	r.hits = r.hits[:len(r.hits)-1]
	return nil
}
