package search

import "cmp"

// Judge scores documents that are not in the corpus, such as a catalogue's
// hits, as if they were. One that does not pass the gate scores 0.
func Judge(corpus Corpus, query Query, docs []Document) []float64 {
	all := extend(corpus, docs)
	scores := make([]float64, len(docs))
	best := 0.0
	for hit := range Rank(all, query) {
		if hit.Doc >= all.first && !hit.OutclassedBy(best) {
			scores[hit.Doc-all.first] = hit.Score
			best = max(best, hit.Score)
		}
	}
	return scores
}

// extended is a corpus with a few more documents, numbered from first.
type extended struct {
	base     Corpus
	first    uint32
	totals   Totals
	lengths  []Lengths
	postings map[Term][]Posting
}

func extend(base Corpus, docs []Document) *extended {
	e := &extended{base: base, totals: base.Totals(), postings: map[Term][]Posting{}}
	e.first = uint32(e.totals.Slots)
	var analyzer Analyzer
	for _, doc := range docs {
		vector := analyzer.Analyze(doc)
		for _, t := range vector.Terms {
			e.postings[t.Term] = append(e.postings[t.Term], Posting{uint32(e.totals.Slots), t.Counts})
		}
		e.lengths = append(e.lengths, vector.Lengths)
		e.totals.Add(vector.Lengths)
		e.totals.Slots++
	}
	return e
}

func (e *extended) Totals() Totals { return e.totals }

func (e *extended) AppendPostings(to []Posting, term Term) []Posting {
	return append(e.base.AppendPostings(to, term), e.postings[term]...)
}

func (e *extended) Lengths(doc uint32) Lengths {
	if doc >= e.first {
		return e.lengths[doc-e.first]
	}
	return e.base.Lengths(doc)
}

func (e *extended) Compare(a, b uint32) int { return cmp.Compare(a, b) }
