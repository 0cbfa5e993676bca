package search

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/cespare/xxhash/v2"

	"github.com/skillconform/skillconform/library/internal/hashtable"
)

// How many bytes of a field are indexed. A body says what it is for at its
// start and in its headings; more of it ranks no better.
const (
	summaryBytes = 8 << 10
	bodyBytes    = 4 << 10
	headingBytes = 1 << 10
	// bodyPairs keeps a body in a script without spaces from having four times the terms of another.
	bodyPairs = 256
)

// maxWord passes over hashes and encoded data, in bytes.
const maxWord = 64

// maxRemembered bounds an Analyzer's memory of stems.
const maxRemembered = 30_000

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
	// stems is by the hash of a word, and places holds a term's position in terms.
	stems  hashtable.Table[Term]
	places hashtable.Table[int32]
	// pairsLeft is how many more pairs of characters the document may have.
	pairsLeft int
	terms     []TermCounts
	found     []Term
}

// Analyze returns a vector that is valid until the next call.
func (a *Analyzer) Analyze(doc Document) Vector {
	if a.stems.Len() > maxRemembered {
		a.stems.Clear()
	}
	a.places.Clear()
	a.terms, a.pairsLeft = a.terms[:0], math.MaxInt
	a.count(prefix(doc.Name, summaryBytes), inName, inName)
	lengths := Lengths{Name: uint16(len(a.terms))}
	summary, body := 0, 0
	for _, text := range []string{doc.Description, doc.WhenToUse} {
		for rest := prefix(text, summaryBytes); rest != ""; {
			var sentence string
			if sentence, rest = cutSentence(rest); pointsAway(sentence) {
				body += a.count(sentence, 1, maxBodyHits)
			} else {
				summary += a.count(sentence, 1<<summaryShift, maxSummaryHits<<summaryShift)
			}
		}
	}
	a.pairsLeft = bodyPairs
	start := prefix(doc.Body, bodyBytes)
	body += a.count(start, 1, maxBodyHits) + a.count(headings(doc.Body[len(start):]), 1, maxBodyHits)
	lengths.Summary, lengths.Body = uint16(min(summary, math.MaxUint16)), uint16(min(body, math.MaxUint16))
	a.terms = append(a.terms, TermCounts{a.wholeName(doc.Name), inName})
	return Vector{Terms: a.terms, Lengths: lengths}
}

// count adds one hit for each word to a field of Counts, until the field is full.
func (a *Analyzer) count(text string, one, full Counts) int {
	a.splitter.split(text)
	// Short loops of their own let the processor overlap the cache misses of many words.
	a.found = a.found[:0]
	for i, w := range a.splitter.words {
		if w.kind != wholeWord {
			if a.pairsLeft--; a.pairsLeft < 0 {
				continue
			}
		}
		a.found = append(a.found, a.term(i))
	}
	length := 0
	for _, term := range a.found {
		if term == noTerm {
			continue
		}
		place, isNew := a.places.At(uint64(term))
		if isNew {
			*place = int32(len(a.terms))
			a.terms = append(a.terms, TermCounts{Term: term})
		}
		if counts := &a.terms[*place].Counts; *counts&full != full {
			*counts += one
		}
		length++
	}
	return length
}

// wholeName is a term for all the words of a name, stop words too, which finds
// the skill whose name is the whole query.
func (a *Analyzer) wholeName(name string) Term {
	a.splitter.split(prefix(name, summaryBytes))
	term := noTerm
	for _, w := range a.splitter.words {
		term = Term(mix(uint64(term) + w.key))
	}
	return term
}

// term is that of the nth word of the last split.
func (a *Analyzer) term(n int) Term {
	w := a.splitter.words[n]
	if w.kind != wholeWord {
		if stopSet().Has(w.key) {
			return noTerm
		}
		return Term(w.key)
	}
	term, isNew := a.stems.At(w.key)
	if isNew && !stopSet().Has(w.key) {
		if spelling := a.splitter.spelling(n); len(spelling) <= maxWord {
			*term = termOf(spelling)
		}
	}
	return *term
}

func termOf(word string) Term { return Term(xxhash.Sum64String(stem(word))) }

func stem(word string) string {
	env := snowballstem.NewEnv(word)
	switch first, _ := utf8.DecodeRuneInString(word); {
	case first < utf8.RuneSelf:
		// The stemmer leaves the plural of an abbreviation such as PDFs alone.
		if len(word) > 3 && !strings.ContainsAny(word, "aeiouy") {
			return strings.TrimSuffix(word, "s")
		}
		english.Stem(env)
	case unicode.Is(unicode.Cyrillic, first):
		russian.Stem(env)
	}
	return env.Current()
}
