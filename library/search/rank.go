package search

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// Scored is a document that passed the gate.
type Scored struct {
	Doc   uint32
	Score float64
}

type queryTerm struct {
	term  Term
	count int
}

type match struct {
	score float32
	head  uint16
}

func parseQuery(text string) []queryTerm {
	var a Analyzer
	var terms []queryTerm
	for _, t := range a.Analyze(Document{Description: text}).Terms {
		terms = append(terms, queryTerm{t.Term, t.Counts.summary()})
	}
	return terms
}

// Rank yields the documents that are relevant to the query, best first.
func Rank(corpus Corpus, query Query) iter.Seq[Scored] {
	totals := corpus.Totals()
	matches := make([]match, totals.Slots)
	var postings []Posting
	for _, q := range parseQuery(query.Text) {
		postings = corpus.AppendPostings(postings[:0], q.term)
		idf := math.Log(1 + (float64(totals.Documents-len(postings))+0.5)/(float64(len(postings))+0.5))
		for _, p := range postings {
			tf := float64(p.Counts.summary()) + 0.3*float64(p.Counts.body()) + 2*float64(p.Counts>>7)
			matches[p.Doc].score += float32(idf * tf / (tf + 1.2))
			if p.Counts.inHead() {
				matches[p.Doc].head++
			}
		}
	}
	var passed []Scored
	for doc, m := range matches {
		if m.head >= 2 || m.head == 1 && query.Mode == Deliberate {
			passed = append(passed, Scored{uint32(doc), float64(m.score)})
		}
	}
	slices.SortFunc(passed, func(a, b Scored) int {
		if a.Score != b.Score {
			return cmp.Compare(b.Score, a.Score)
		}
		return corpus.Compare(a.Doc, b.Doc)
	})
	return slices.Values(passed)
}
