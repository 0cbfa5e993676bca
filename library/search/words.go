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
	text = norm.NFKC.String(text)
	for i := 0; i < len(text); {
		c := text[i]
		if c >= utf8.RuneSelf {
			r, size := utf8.DecodeRuneInString(text[i:])
			s.addRune(r, text[i:i+size])
			i += size
			continue
		}
		i++
		if s.run > 0 {
			s.endRun()
		}
		switch {
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9':
			s.word = append(s.word, c)
		case 'A' <= c && c <= 'Z':
			s.word = append(s.word, c+'a'-'A')
		case (c == '+' || c == '#') && s.namesLanguage():
			s.word = append(s.word, c)
		case len(s.word) > 0:
			s.endWord()
		}
	}
	s.endRun()
	s.endWord()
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

// isUnspaced includes Korean, whose particles are written onto the word.
func isUnspaced(r rune) bool {
	if r >= 0x4e00 && r <= 0x9fff {
		return true
	}
	return r >= 0x0e00 && (r == 'ー' || unicode.In(r, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Han, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// appendFolded writes a letter as people type it in a hurry.
func appendFolded(word []byte, r rune, encoded string) []byte {
	// The Russian stemmer needs й, which is a letter and no accented и.
	if parts := norm.NFD.PropertiesString(encoded).Decomposition(); parts != nil && !strings.ContainsRune("йЙ", r) {
		r, _ = utf8.DecodeRune(parts)
	}
	r = unicode.ToLower(r)
	if plain := plainLetters(r); plain != "" {
		return append(word, plain...)
	}
	return utf8.AppendRune(word, r)
}

// plainLetters spells the letters that Unicode does not decompose.
func plainLetters(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ':
		return "d"
	case 'ı':
		return "i"
	case 'ς':
		return "σ"
	}
	return ""
}
