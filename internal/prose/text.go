// Package prose reads the text of a memory: its words, how alike two texts are,
// and whether it speaks to the agent and not about the world.
package prose

import (
	"unicode"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
	"golang.org/x/text/unicode/norm"
)

// Text is a text cut into normalised words. The zero value is ready, and one
// value can be set again and again without allocating.
type Text struct {
	raw   string
	words []word
	// normal is the words in lower case and NFKC, each followed by one space.
	normal []byte
	// senses is the union of the words' senses.
	senses sense
	ascii  bool
}

type word struct {
	hash   uint64
	senses sense
}

// asciiWord maps a byte that belongs in a word to its lower case, and any other
// to zero. Symbols are kept, so that "C++" differs from "C#".
var asciiWord = func() (table [utf8.RuneSelf]byte) {
	for _, c := range []byte("abcdefghijklmnopqrstuvwxyz0123456789+$%") {
		table[c], table[unicode.ToUpper(rune(c))] = c, c
	}
	return table
}()

// Set replaces the text.
func (t *Text) Set(raw string) {
	*t = Text{raw: raw, words: t.words[:0], normal: t.normal[:0], ascii: isASCII(raw)}
	if !t.ascii {
		raw = norm.NFKC.String(raw)
	}
	lexicon, normal := lexicon(), t.normal
	start, place := 0, opensSentence|opensClause
	for i := 0; i <= len(raw); i++ {
		r := rune('.')
		if i < len(raw) {
			if r = rune(raw[i]); r < utf8.RuneSelf && asciiWord[r] != 0 {
				normal = append(normal, asciiWord[r])
				continue
			}
			var size int
			r, size = utf8.DecodeRuneInString(raw[i:])
			i += size - 1
			if r == '\'' || r == '’' || r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) {
				continue
			}
			if inWord(r, raw[i+1:], len(normal) > start) {
				normal = utf8.AppendRune(normal, fold(r))
				continue
			}
		}
		if len(normal) > start {
			w := word{hash: xxh3.Hash(normal[start:])}
			w.senses = place | lexicon.senses(normal[start:], w.hash)
			if place = 0; w.senses&(lead|polite) != 0 && (w.senses&opensClause != 0 || w.senses&polite != 0) {
				place = opensClause
			}
			t.words, t.senses = append(t.words, w), t.senses|w.senses
			normal = append(normal, ' ')
			start = len(normal)
		}
		if r != ' ' {
			place |= opens(r, raw[min(i+1, len(raw)):])
		}
	}
	t.normal = normal
}

func isASCII(s string) bool {
	var all byte
	for i := range len(s) {
		all |= s[i]
	}
	return all < utf8.RuneSelf
}

// inWord reports whether r, which is not an ASCII letter or digit, is part of a word.
func inWord(r rune, rest string, begun bool) bool {
	switch r {
	case '#':
		return begun
	case '-': // a minus sign
		return !begun && rest != "" && rest[0]-'0' < 10
	}
	return r >= utf8.RuneSelf && (r >= 'А' && r <= 'я' || unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.S))
}

func fold(r rune) rune {
	switch {
	case r >= 'а' && r <= 'я':
		return r
	case r == 'ё' || r == 'Ё':
		return 'е'
	}
	return unicode.ToLower(r)
}

// opens says what begins after the punctuation r.
func opens(r rune, rest string) sense {
	switch r {
	case '.':
		if rest != "" && rest[0] < utf8.RuneSelf && asciiWord[rest[0]] != 0 {
			return 0 // inside a host name or a number
		}
		return opensSentence | opensClause
	case '!', '?', '\n':
		return opensSentence | opensClause
	case ',', ';', ':', '—', '–', '>', '[', ']', '(', '"', '«', '“':
		return opensClause
	}
	return 0
}

// Empty reports whether the text has no word.
func (t *Text) Empty() bool { return len(t.words) == 0 }

// Hash is equal for texts that differ only in case, spacing, punctuation,
// invisible characters or Unicode form.
func (t *Text) Hash() uint64 { return xxh3.Hash(t.normal) }
