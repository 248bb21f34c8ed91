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
var asciiWord = func() (table [256]byte) {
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
	lexicon := lexicon()
	for place := opensSentence | opensClause; raw != ""; {
		start := len(t.normal)
		var after rune
		if after, raw = t.readWord(raw); len(t.normal) > start {
			text := t.normal[start:]
			hash := xxh3.Hash(text)
			senses := place | lexicon.senses(text, hash)
			t.words, t.senses, t.normal = append(t.words, word{hash, senses}), t.senses|senses, append(t.normal, ' ')
			if place = 0; senses&polite != 0 || senses&(lead|opensClause) == lead|opensClause {
				place = opensClause
			}
		}
		if after != ' ' {
			place |= opens(after, raw)
		}
	}
}

// readWord appends the word that s starts with, if any, to the normal form. It
// returns the character that ends the word, and what follows that.
func (t *Text) readWord(s string) (after rune, rest string) {
	normal, start := t.normal, len(t.normal)
	for i := 0; i < len(s); {
		if c := asciiWord[s[i]]; c != 0 {
			normal, i = append(normal, c), i+1
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		switch i += size; {
		case r != ' ' && inWord(r, s[i:], len(normal) > start):
			normal = utf8.AppendRune(normal, fold(r))
		case r != '\'' && (r < utf8.RuneSelf || r != '’' && !unicode.Is(unicode.Cf, r)):
			t.normal = normal
			return r, s[i:]
		}
	}
	t.normal = normal
	return ' ', ""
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
		if rest != "" && asciiWord[rest[0]] != 0 {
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
