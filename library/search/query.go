package search

import "strings"

// Of a longer prompt only the two ends are read: what lies between is pasted
// material, and the request comes before or after it.
const (
	queryStartBytes = 12 << 10
	queryEndBytes   = 4 << 10
)

// overlapWeight is for a pair of characters that shares one with the pair before.
const overlapWeight = 0.4

type queryTerm struct {
	term  Term
	count int
	// wordWeight is from weightOf.
	wordWeight float32
	inOpening  bool
	// overlaps is set for a pair that goes on from the term before it.
	overlaps bool
}

func (t queryTerm) everyday() bool { return t.wordWeight <= everydayWeight }

func (t queryTerm) weight(continued bool) float32 {
	if continued {
		return t.wordWeight * overlapWeight
	}
	return t.wordWeight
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
	// The last passage grows while the others are read.
	passages := []string{opening, rest, ""}
	for part := range passages {
		a.splitter.split(passages[part])
		previousIsNew := false
		for i, w := range a.splitter.words {
			term := a.term(i)
			place, seen := places[term]
			isNew := !seen && term != noTerm
			if seen && part < 2 {
				q.terms[place].count++
			} else if isNew {
				spelling := a.splitter.spelling(i)
				if other := alsoMeans(spelling); other != "" {
					passages[2] += " " + other
				}
				t := queryTerm{term, 1, weightOf(spelling, w.kind), part == 0, w.kind == nextPair && previousIsNew}
				places[term] = len(q.terms)
				q.terms = append(q.terms, t)
				q.weight += t.weight(t.overlaps)
			}
			previousIsNew = isNew
		}
	}
	return q
}
