package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWord passes over hashes and encoded data, in bytes.
const maxWord = 64

// wordKind tells whole words from the overlapping pairs of characters that
// stand in for them in scripts without spaces.
type wordKind uint8

const (
	wholeWord wordKind = iota
	firstPair
	nextPair
)

// word is one word of a text.
type word struct {
	key uint64
	// end is where its spelling ends in the splitter's letters.
	end  uint32
	kind wordKind
}

// splitter cuts text into lower-case words without accents.
type splitter struct {
	words []word
	// letters is the spellings of words, and from start on that of the word being read.
	letters []byte
	start   int
	// previous is the last character of an unspaced run, and run its length so far.
	previous rune
	run      int
}

func (s *splitter) spelling(n int) string {
	if n == 0 {
		return string(s.letters[:s.words[0].end])
	}
	return string(s.letters[s.words[n-1].end:s.words[n].end])
}

// split replaces words with those of the text.
func (s *splitter) split(text string) {
	s.words, s.letters, s.start = s.words[:0], s.letters[:0], 0
	for text = s.addPlain(text, false); text != ""; text = s.addPlain(text, false) {
		end := strings.IndexFunc(text, func(r rune) bool { return r < utf8.RuneSelf || isHan(r) || isPunctuation(r) })
		if end < 0 {
			end = len(text)
		}
		s.addPlain(norm.NFKC.String(text[:end]), true)
		text = text[end:]
	}
	s.endRun()
	s.endWord()
}

// asciiLetters maps a letter or digit to its lower case, and any other ASCII byte to 0.
var asciiLetters = func() (table [utf8.RuneSelf]byte) {
	for _, c := range []byte("0123456789abcdefghijklmnopqrstuvwxyz") {
		table[c], table[unicode.ToUpper(rune(c))] = c, c
	}
	return table
}()

// addPlain takes text up to the first character that may need normalising, and returns the rest.
func (s *splitter) addPlain(text string, isNormalised bool) string {
	for i := 0; i < len(text); {
		c := text[i]
		if c >= utf8.RuneSelf {
			r, size := utf8.DecodeRuneInString(text[i:])
			if !isNormalised && !isHan(r) && !isPunctuation(r) {
				return text[i:]
			}
			s.addRune(r, text[i:i+size])
			i += size
			continue
		}
		if s.run > 0 {
			s.endRun()
		}
		switch {
		case asciiLetters[c] != 0:
			letters := s.letters
			for ; i < len(text) && text[i] < utf8.RuneSelf && asciiLetters[text[i]] != 0; i++ {
				letters = append(letters, asciiLetters[text[i]])
			}
			s.letters = letters
			continue
		case len(s.letters) == s.start:
		case (c == '+' || c == '#') && s.namesLanguage():
			s.letters = append(s.letters, c)
		default:
			s.endWord()
		}
		i++
	}
	return ""
}

// namesLanguage keeps C++, C# and F# apart from their letters.
func (s *splitter) namesLanguage() bool {
	current := s.letters[s.start:]
	return string(current) == "c" || string(current) == "c+" || string(current) == "f"
}

func (s *splitter) addRune(r rune, encoded string) {
	if isUnspaced(r) {
		s.endWord()
		if s.run > 0 {
			kind := nextPair
			if s.run == 1 {
				kind = firstPair
			}
			s.keepRunes(kind, s.previous, r)
		}
		s.previous = r
		s.run++
		return
	}
	s.endRun()
	switch {
	case isPunctuation(r):
		s.endWord()
	case unicode.Is(unicode.Inherited, r), r == '\u00ad':
		// Loose accents, variation selectors and soft hyphens are no part of a spelling.
	case unicode.IsLetter(r), unicode.IsDigit(r), unicode.IsMark(r):
		s.letters = appendFolded(s.letters, r, encoded)
	default:
		s.endWord()
	}
}

func (s *splitter) endWord() {
	if length := len(s.letters) - s.start; length > 0 && length <= maxWord {
		s.keep(wholeWord)
	}
	s.letters = s.letters[:s.start]
}

func (s *splitter) endRun() {
	if s.run == 1 {
		s.keepRunes(firstPair, s.previous)
	}
	s.run = 0
}

func (s *splitter) keepRunes(kind wordKind, runes ...rune) {
	for _, r := range runes {
		s.letters = utf8.AppendRune(s.letters, r)
	}
	s.keep(kind)
}

func (s *splitter) keep(kind wordKind) {
	s.words = append(s.words, word{keyOf(s.letters[s.start:]), uint32(len(s.letters)), kind})
	s.start = len(s.letters)
}

// keyOf is FNV-1a, which on a few bytes is quicker than a call to a better hash.
func keyOf[T string | []byte](spelling T) uint64 {
	key := uint64(14695981039346656037)
	for i := range len(spelling) {
		key = (key ^ uint64(spelling[i])) * 1099511628211
	}
	return mix(key)
}

// mix lets every bit reach the low ones, which pick a slot, and the high ones, which pick a bucket.
func mix(key uint64) uint64 {
	key = (key ^ key>>32) * 0x9e3779b97f4a7c15
	return key ^ key>>32
}
