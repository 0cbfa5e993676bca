package search

import "strings"

// Of a longer prompt only the two ends are read: what lies between is pasted
// material, and the request comes before or after it.
const (
	queryStartBytes = 12 << 10
	queryEndBytes   = 4 << 10
)

// How much a term of the query counts as evidence, where a specific word is 1.
const (
	everydayWeight = 0.35
	// overlapWeight is for a pair of characters that shares one with the pair before.
	overlapWeight = 0.4
)

type queryTerm struct {
	term      Term
	count     int
	everyday  bool
	inOpening bool
	// overlaps is set for a pair that goes on from the term before it.
	overlaps bool
}

func (t queryTerm) weight(continued bool) float32 {
	weight := float32(1)
	if t.everyday {
		weight = everydayWeight
	}
	if continued {
		weight *= overlapWeight
	}
	return weight
}

// parsedQuery is the distinct terms of a query, in order.
type parsedQuery struct {
	terms []queryTerm
	// asName finds a skill whose name is the whole query.
	asName Term
	weight float32
}

func parseQuery(text string) parsedQuery {
	if len(text) > queryStartBytes+queryEndBytes {
		text = prefix(text, queryStartBytes) + " " + strings.ToValidUTF8(text[len(text)-queryEndBytes:], "")
	}
	var a Analyzer
	q := parsedQuery{asName: a.wholeName(text)}
	places := map[Term]int{}
	opening, rest := cutSentence(strings.TrimSpace(text))
	for part, passage := range []string{opening, rest} {
		a.splitter.split(passage)
		previousIsNew := false
		for i, w := range a.splitter.words {
			term := a.term(i)
			place, seen := places[term]
			isNew := !seen && term != noTerm
			if seen {
				q.terms[place].count++
			} else if isNew {
				t := queryTerm{term, 1, isEveryday(a.splitter.spelling(i), w.kind), part == 0, w.kind == nextPair && previousIsNew}
				places[term] = len(q.terms)
				q.terms = append(q.terms, t)
				q.weight += t.weight(t.overlaps)
			}
			previousIsNew = isNew
		}
	}
	return q
}
