package search

import (
	"math"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/cespare/xxhash/v2"
)

// How many bytes of a field are indexed. A body says what it is for at its start.
const (
	summaryBytes = 8 << 10
	bodyBytes    = 2 << 10
)

// maxRemembered bounds an Analyzer's memory of stems.
const maxRemembered = 1 << 16

// noTerm stands for a word that is not indexed.
const noTerm Term = 0

// TermCounts is one term of a document.
type TermCounts struct {
	Term   Term
	Counts Counts
}

// Vector is a document as an index stores it.
type Vector struct {
	Terms   []TermCounts
	Lengths Lengths
}

// Analyzer turns documents into vectors. The zero value is ready; it serves
// one goroutine at a time, and gets faster with use.
type Analyzer struct {
	splitter splitter
	stems    map[uint64]Term
	places   map[Term]int
	terms    []TermCounts
}

// Analyze returns a vector that is valid until the next call.
func (a *Analyzer) Analyze(doc Document) Vector {
	if a.places == nil {
		a.places = map[Term]int{}
	}
	clear(a.places)
	a.terms = a.terms[:0]
	var lengths Lengths
	a.count(prefix(doc.Name, summaryBytes), func(c Counts) Counts {
		if c&inName == 0 {
			lengths.Name++
		}
		return c | inName
	})
	for _, text := range []string{doc.Description, doc.WhenToUse} {
		lengths.Summary += a.count(prefix(text, summaryBytes), func(c Counts) Counts {
			if c.summary() < maxSummaryHits {
				c += 1 << summaryShift
			}
			return c
		})
	}
	lengths.Body = a.count(prefix(doc.Body, bodyBytes), func(c Counts) Counts {
		if c.body() < maxBodyHits {
			c++
		}
		return c
	})
	a.terms = append(a.terms, TermCounts{a.wholeName(doc.Name), inName})
	return Vector{Terms: a.terms, Lengths: lengths}
}

func (a *Analyzer) count(text string, add func(Counts) Counts) uint16 {
	length := 0
	a.splitter.split(text, func(word []byte, kind wordKind) {
		term := a.term(word, kind)
		if term == noTerm {
			return
		}
		place, seen := a.places[term]
		if !seen {
			place = len(a.terms)
			a.places[term] = place
			a.terms = append(a.terms, TermCounts{Term: term})
		}
		a.terms[place].Counts = add(a.terms[place].Counts)
		length++
	})
	return uint16(min(length, math.MaxInt16))
}

// wholeName is a term for all the words of a name, stop words too, which finds
// the skill whose name is the whole query.
func (a *Analyzer) wholeName(name string) Term {
	var words []byte
	a.splitter.split(prefix(name, summaryBytes), func(word []byte, _ wordKind) { words = append(append(words, ' '), word...) })
	if len(words) == 0 {
		return noTerm
	}
	return Term(xxhash.Sum64(words))
}

func (a *Analyzer) term(word []byte, kind wordKind) Term {
	key := xxhash.Sum64(word)
	if term, known := a.stems[key]; known {
		return term
	}
	if a.stems == nil || len(a.stems) >= maxRemembered {
		a.stems = map[uint64]Term{}
	}
	term := Term(key)
	if _, stop := stopSet()[string(word)]; stop {
		term = noTerm
	} else if kind == wholeWord {
		term = Term(xxhash.Sum64String(stem(string(word))))
	}
	a.stems[key] = term
	return term
}

func stem(word string) string {
	env := snowballstem.NewEnv(word)
	switch first, _ := utf8.DecodeRuneInString(word); {
	case first < utf8.RuneSelf:
		english.Stem(env)
	case unicode.Is(unicode.Cyrillic, first):
		russian.Stem(env)
	}
	return env.Current()
}

// prefix cuts text to at most limit bytes, between characters.
func prefix(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for limit > 0 && !utf8.RuneStart(text[limit]) {
		limit--
	}
	return text[:limit]
}
