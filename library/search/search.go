// Package search ranks skills for a prompt: BM25 over name, description and
// the start of the body, behind a gate that keeps unrelated skills out.
//
// It holds no index. Whoever stores the vectors of an Analyzer offers them as
// a Corpus, and Rank is the one path from a query to an order.
package search

// Mode says how much evidence a hit needs.
type Mode int

const (
	// Automatic is for a prompt that nobody meant as a search. Most need no
	// skill, so one shared word is not enough.
	Automatic Mode = iota
	// Deliberate is for a search that was asked for: a name or one rare word finds its skill.
	Deliberate
)

// Query is one question to a library.
type Query struct {
	Text string
	Mode Mode
	// Limit is the most hits wanted. Zero or less means all.
	Limit int
}

// Document is the text by which a skill is found.
type Document struct {
	Name        string
	Description string
	WhenToUse   string
	Body        string
}

// Term is the hash of a normalised, stemmed word.
type Term uint64

// Counts packs how often a term occurs in each field of one document. Each
// count stops at a small number, beyond which BM25 hardly moves.
type Counts uint8

const (
	inName         Counts = 1 << 7
	summaryShift          = 4
	maxSummaryHits        = 7
	maxBodyHits           = 15
)

func (c Counts) summary() int { return int(c >> summaryShift & maxSummaryHits) }
func (c Counts) body() int    { return int(c & maxBodyHits) }

// inHead reports a term of the name or the description: the author's own
// account of what the skill is for.
func (c Counts) inHead() bool { return c > maxBodyHits }

// Lengths are the numbers of terms in a document's fields.
type Lengths struct{ Name, Summary, Body uint16 }

// Posting says that a document has a term.
type Posting struct {
	Doc    uint32
	Counts Counts
}

// Totals describe a whole corpus.
type Totals struct {
	Documents int
	// Summary and Body are sums of Lengths.
	Summary, Body int
	// Slots is one more than the highest document number.
	Slots int
}

// Corpus is an inverted index.
type Corpus interface {
	Totals() Totals
	// AppendPostings appends every document that has the term.
	AppendPostings(to []Posting, term Term) []Posting
	Lengths(doc uint32) Lengths
	// Compare orders documents of equal score.
	Compare(a, b uint32) int
}

// Add counts one more document.
func (t *Totals) Add(lengths Lengths) {
	t.Documents++
	t.Summary += int(lengths.Summary)
	t.Body += int(lengths.Body)
}
