package search

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// isHan covers the common ideographs, which no normal form changes.
func isHan(r rune) bool { return r >= 0x4e00 && r <= 0x9fff }

// isPunctuation covers the common dashes, quotes, arrows, box lines and CJK
// stops, which end a word in any normal form.
func isPunctuation(r rune) bool {
	return r >= '‐' && r <= '…' || r >= '←' && r <= '⇿' || r >= '─' && r <= '◿' ||
		r >= '\u3000' && r <= '。' || r >= '！' && r <= '＂' || r >= '（' && r <= '）' || r == '，' || r >= '：' && r <= '？'
}

// isUnspaced includes Korean, whose particles are written onto the word.
func isUnspaced(r rune) bool {
	if isHan(r) || r >= 'ぁ' && r <= 'ゖ' || r >= 'ァ' && r <= 'ヺ' {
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
