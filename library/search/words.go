package search

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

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
	letters, start := slices.Grow(s.letters, keyPadding), uint32(0)
	for i := range s.words {
		w := &s.words[i]
		w.key, start = keyOf(letters[start:w.end]), w.end
	}
	s.letters = letters
}

// special marks a byte whose meaning depends on its neighbours.
const special = 0xff

// asciiLetters maps a letter or digit to its lower case, and a byte that always ends a word to 0.
var asciiLetters = func() (table [256]byte) {
	for _, c := range []byte("0123456789abcdefghijklmnopqrstuvwxyz") {
		table[c], table[unicode.ToUpper(rune(c))] = c, c
	}
	for c := utf8.RuneSelf; c < len(table); c++ {
		table[c] = special
	}
	table['+'], table['#'] = special, special
	return table
}()

// addPlain takes text up to the first character that may need normalising, and returns the rest.
func (s *splitter) addPlain(text string, isNormalised bool) string {
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r >= utf8.RuneSelf && !isNormalised && !isHan(r) && !isPunctuation(r):
			return text
		case asciiLetters[text[0]] != special:
			s.endRun()
			size = s.addASCII(text)
		case r < utf8.RuneSelf && s.namesLanguage():
			s.letters = append(s.letters, text[0])
		default:
			s.addRune(r, text[:size])
		}
		text = text[size:]
	}
	return ""
}

// addASCII takes the bytes up to the first special one, and returns their number. Nearly all text comes
// this way, so it counts where it could branch: no processor can predict where a word ends.
func (s *splitter) addASCII(text string) (taken int) {
	letterCount, wordCount := len(s.letters), len(s.words)
	letters := slices.Grow(s.letters, len(text))[:letterCount+len(text)]
	words := slices.Grow(s.words, len(text)/2+2)[:wordCount+len(text)/2+2]
	for inWord := min(letterCount-s.start, 1); taken < len(text); taken++ {
		c := asciiLetters[text[taken]]
		if c == special {
			break
		}
		isLetter := (int(c) + 0xff) >> 8
		letters[letterCount], words[wordCount].end, words[wordCount].kind = c, uint32(letterCount), wholeWord
		letterCount += isLetter
		wordCount += inWord &^ isLetter
		inWord = isLetter
	}
	s.letters, s.words = letters[:letterCount], words[:wordCount]
	if wordCount > 0 {
		s.start = int(words[wordCount-1].end)
	}
	return taken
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
	if len(s.letters) > s.start {
		s.keep(wholeWord)
	}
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
	s.words = append(s.words, word{end: uint32(len(s.letters)), kind: kind})
	s.start = len(s.letters)
}

// keyPadding is the capacity that keyOf needs past the end of a spelling.
const keyPadding = 8

// keyOf hashes eight bytes at a step, which for most words is one step.
func keyOf(spelling []byte) (key uint64) {
	for ; len(spelling) > 8; spelling = spelling[8:] {
		key = mix(mix(key ^ binary.LittleEndian.Uint64(spelling)))
	}
	return mix(mix(key ^ binary.LittleEndian.Uint64(spelling[:8])<<(64-8*len(spelling))))
}

// mix lets every bit reach the low ones, which pick a slot, and the high ones, which pick a bucket.
func mix(key uint64) uint64 {
	key = (key ^ key>>32) * 0x9e3779b97f4a7c15
	return key ^ key>>32
}
