package search

import "math"

// A score says which skill fits best, not whether any fits. The gate decides
// that, by evidence counted in words: a specific word of the description that
// few skills have counts 1.
const (
	// wholeNameBonus is added in proportion to how much of the name the query has.
	wholeNameBonus = 0.85
	// These multiply in proportion to how much of the query the skill has: anywhere, and in its name and description.
	// A long prompt shares words with every skill by chance, but few of them.
	coverageBonus     = 1.8
	headCoverageBonus = 0.65
	// unsaidWeight keeps a query of one word from counting as covered.
	unsaidWeight = 1.5
	// A term that one skill in rareOneIn has counts in full, and one that all have counts minRarity.
	rareOneIn = 40
	minRarity = 0.4
	// assumedSkills keeps a term of a tiny library from seeming common.
	assumedSkills = 50
	// ownWordsEnough is how many words that no other description has always suffice.
	ownWordsEnough = 3
	// One word alone can suffice if it is a whole name, and this much of the prompt.
	// A specific name that no other description has suffices in any prompt.
	loneNameShare = 0.25
	// A prompt such as "fix my dockerfile" suffices if nearlyAll of it is in a shortName.
	nearlyAll = 0.7
	shortName = 3
)

// The evidence needed. It grows with each tenfold of the library, since more
// skills share more words with a prompt by chance.
const (
	baseThreshold      = 2.25
	thresholdPerDecade = 0.48
)

// The share of the best hit's score that another hit needs beside it.
const (
	shareIfConvincing = 0.15
	shareIfPlausible  = 0.4
)

// evidence is what one document shares with the query.
type evidence struct {
	total float32
	// inHead, inName and anywhere are sums of the weights of matched terms.
	inHead, inName, anywhere float32
	// ownWords counts the terms that no other name or description has.
	ownWords         float32
	words, nameWords uint16
	// last is the last term that matched. Its position counts from 1.
	last struct {
		position uint16
		counts   Counts
		total    float32
	}
	// hasSubject is set by any word that is not everyday, and rareInHead by a rare one of the name or description.
	hasSubject, rareInHead bool
	// ownsName is set by a word of the name that is not everyday, and that no other description has.
	ownsName bool
	isNamed  bool
}

// termEvidence is what one term of the query is worth in a corpus.
type termEvidence struct {
	queryTerm
	position uint16
	rarity   float32
	isOwn    bool
}

func weigh(t queryTerm, position int, postings []Posting, documents int) termEvidence {
	inHeads := 0
	for _, p := range postings {
		if p.Counts.inHead() {
			inHeads++
		}
	}
	// Bodies are some four times as long as descriptions.
	holders := max(1, float64(inHeads), float64(len(postings))/4)
	rarity := math.Log(float64(documents+assumedSkills)/holders) / math.Log(rareOneIn)
	return termEvidence{t, uint16(position), float32(min(1, max(minRarity, rarity))), inHeads == 1}
}

// add counts a term, whose strength is 1 for a single mention in a description of the usual length.
// A word and its synonym share a position, and count as the better of the two.
func (e *evidence) add(t *termEvidence, counts Counts, strength float32) {
	continued := t.overlaps && e.last.position == t.position
	weight := t.weight(continued)
	if e.last.position != t.position+1 {
		e.last.position, e.last.counts, e.last.total = t.position+1, 0, 0
		e.anywhere += weight
		e.words++
	}
	total, had := weight*t.rarity*strength, e.last.counts
	e.total += max(0, total-e.last.total)
	e.last.counts, e.last.total = counts, total
	e.hasSubject = e.hasSubject || !t.everyday()
	if counts&inName != 0 && had&inName == 0 {
		e.inName += weight
		e.nameWords++
		e.ownsName = e.ownsName || t.isOwn && !t.everyday()
	}
	if !counts.inHead() || had.inHead() {
		return
	}
	e.inHead += weight
	e.rareInHead = e.rareInHead || !t.everyday() && t.rarity > 0.75
	if t.isOwn && continued {
		e.ownWords += overlapWeight
	} else if t.isOwn {
		e.ownWords++
	}
}

// gate holds what is the same for all documents of one query.
type gate struct {
	mode        Mode
	queryWeight float32
	threshold   float32
}

func newGate(mode Mode, query parsedQuery, documents int) gate {
	return gate{mode, query.weight, float32(baseThreshold + thresholdPerDecade*min(4, math.Log10(float64(documents))))}
}

// admit reports whether a document passes, and with what share of the best score.
func (g gate) admit(e *evidence, nameLength uint16) (share float32, ok bool) {
	nameShare := e.inName / float32(max(1, nameLength))
	total := (e.total + wholeNameBonus*nameShare) * (1 + (coverageBonus*e.anywhere+headCoverageBonus*e.inHead)/(g.queryWeight+unsaidWeight))
	isMostOfQuery := e.anywhere >= g.queryWeight/2
	switch {
	case e.ownWords >= ownWordsEnough:
		return 0, true
	case total >= g.threshold && (e.words > 1 || nameShare >= 1 && e.inName >= loneNameShare*g.queryWeight),
		e.ownsName && e.nameWords == nameLength && e.inName >= min(specificWeight, loneNameShare*g.queryWeight),
		e.rareInHead && e.inName >= nearlyAll*g.queryWeight && nameLength <= shortName:
		return shareIfConvincing, true
	}
	return shareIfPlausible, g.mode == Deliberate && (e.isNamed || e.rareInHead || isMostOfQuery && (e.inHead > 0 || e.hasSubject || e.anywhere >= 1))
}
