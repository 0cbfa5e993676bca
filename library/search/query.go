package search

import (
	"slices"
	"strings"
)

// Of a longer prompt only the two ends are read: what lies between is pasted
// material, and the request comes before or after it.
const (
	queryStartBytes = 12 << 10
	queryEndBytes   = 4 << 10
)

// overlapWeight is for a pair of characters that shares one with the pair before.
const overlapWeight = 0.4

type queryTerm struct {
	term Term
	// synonym is from alsoMeans, or noTerm.
	synonym Term
	count   int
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
	p := queryParser{places: map[Term]int{}}
	p.asName = p.analyzer.wholeName(text)
	opening, rest := cutSentence(strings.TrimSpace(text))
	p.read(opening, true)
	p.read(rest, false)
	p.dropRepeatedSynonyms()
	return p.parsedQuery
}

type queryParser struct {
	parsedQuery
	analyzer Analyzer
	// places holds a term's position in terms.
	places map[Term]int
}

func (p *queryParser) read(passage string, isOpening bool) {
	p.analyzer.splitter.split(passage)
	p.terms = slices.Grow(p.terms, len(p.analyzer.splitter.words))
	previousIsNew := false
	for i, w := range p.analyzer.splitter.words {
		term := p.analyzer.term(i)
		place, seen := p.places[term]
		isNew := !seen && term != noTerm
		if seen {
			p.terms[place].count++
		} else if isNew {
			spelling := p.analyzer.splitter.spelling(i)
			t := queryTerm{term: term, count: 1, wordWeight: weightOf(spelling, w.kind), inOpening: isOpening, overlaps: w.kind == nextPair && previousIsNew}
			if other := alsoMeans(spelling); other != "" {
				t.synonym = termOf(other)
			}
			p.places[term] = len(p.terms)
			p.terms = append(p.terms, t)
			p.weight += t.weight(t.overlaps)
		}
		previousIsNew = isNew
	}
}

// dropRepeatedSynonyms keeps a term from counting twice, as "image" would in "png or jpg image".
func (p *queryParser) dropRepeatedSynonyms() {
	for place, t := range p.terms {
		if _, seen := p.places[t.synonym]; seen {
			p.terms[place].synonym = noTerm
		} else if t.synonym != noTerm {
			p.places[t.synonym] = place
		}
	}
}
