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

// splitter cuts text into lower-case words without accents.
type splitter struct {
	word []byte
	// previous is the last character of an unspaced run, and run its length so far.
	previous rune
	run      int
	emit     func(word []byte, kind wordKind)
}

// split calls emit for each word. The bytes are valid during the call only.
func (s *splitter) split(text string, emit func(word []byte, kind wordKind)) {
	s.emit = emit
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
			word := s.word
			for ; i < len(text) && text[i] < utf8.RuneSelf && asciiLetters[text[i]] != 0; i++ {
				word = append(word, asciiLetters[text[i]])
			}
			s.word = word
			continue
		case len(s.word) == 0:
		case (c == '+' || c == '#') && s.namesLanguage():
			s.word = append(s.word, c)
		default:
			s.endWord()
		}
		i++
	}
	return ""
}

// namesLanguage keeps C++, C# and F# apart from their letters.
func (s *splitter) namesLanguage() bool {
	return string(s.word) == "c" || string(s.word) == "c+" || string(s.word) == "f"
}

func (s *splitter) addRune(r rune, encoded string) {
	if isUnspaced(r) {
		s.endWord()
		if s.run > 0 {
			kind := nextPair
			if s.run == 1 {
				kind = firstPair
			}
			s.emitRunes(kind, s.previous, r)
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
		s.word = appendFolded(s.word, r, encoded)
	default:
		s.endWord()
	}
}

func (s *splitter) endWord() {
	if len(s.word) > 0 && len(s.word) <= maxWord {
		s.emit(s.word, wholeWord)
	}
	s.word = s.word[:0]
}

func (s *splitter) endRun() {
	if s.run == 1 {
		s.emitRunes(firstPair, s.previous)
	}
	s.run = 0
}

func (s *splitter) emitRunes(kind wordKind, runes ...rune) {
	for _, r := range runes {
		s.word = utf8.AppendRune(s.word, r)
	}
	s.emit(s.word, kind)
	s.word = s.word[:0]
}
