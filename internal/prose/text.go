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
	// composed is the raw text in NFKC. It, the words and so the sketch and the outline are of a long text's first part.
	raw, composed string
	words         []word
	// normal is the words in lower case and NFKC, each followed by one space.
	normal []byte
	ascii  bool
	// The rest is scratch space for [Text.Instruction].
	terms []term
	marks []evidence
	sum   evidence
}

type word struct {
	hash uint64
	// start and end are its place in the composed text, and normalEnd in the normal form.
	start, end, normalEnd int32
	// plain is set if it has only ASCII letters.
	plain bool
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
	t.raw, t.composed, t.ascii = raw, firstPart(raw), isASCII(raw)
	if !t.ascii {
		t.composed = norm.NFKC.String(t.composed)
	}
	s, words, normal := t.composed, t.words[:0], t.normal[:0]
	for i := 0; i < len(s); {
		start, first, end := i, len(normal), i
		const letterBit = 0x40
		common := byte(letterBit) // the bits that all of the word's bytes have
		for ; i < len(s); end = i {
			if c := asciiWord[s[i]]; c != 0 {
				normal, common, i = append(normal, c), common&c, i+1
				continue
			}
			if s[i] == ' ' {
				i++
				break
			}
			r, size := utf8.DecodeRuneInString(s[i:])
			if i += size; inWord(r, s[i:], len(normal) > first) {
				normal, common = utf8.AppendRune(normal, fold(r)), 0
			} else if !isSilent(r) {
				break
			}
		}
		if len(normal) > first {
			words = append(words, word{xxh3.Hash(normal[first:]), int32(start), int32(end), int32(len(normal)), common != 0})
			normal = append(normal, ' ')
		}
	}
	t.words, t.normal = words, normal
}

// spelling returns the normal form of a word.
func (t *Text) spelling(i int) []byte {
	if i == 0 {
		return t.normal[:t.words[0].normalEnd]
	}
	return t.normal[t.words[i-1].normalEnd+1 : t.words[i].normalEnd]
}

// isSilent reports whether r neither belongs to a word nor ends it.
func isSilent(r rune) bool {
	return r == '\'' || r >= utf8.RuneSelf && (r == '’' || unicode.Is(unicode.Cf, r))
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

// Empty reports whether the text has no word.
func (t *Text) Empty() bool { return len(t.words) == 0 && !t.isLong() }

// Hash is equal for texts that differ only in case, spacing, punctuation,
// invisible characters or Unicode form.
func (t *Text) Hash() uint64 {
	if !t.isLong() {
		return xxh3.Hash(t.normal)
	}
	hash := xxh3.New()
	for part := range t.parts(0) {
		_, _ = hash.Write(part.normal) // it never fails
	}
	return hash.Sum64()
}

// Normal returns the words that [Text.Hash] goes by, each followed by one
// space. The bytes are valid until the next call of [Text.Set].
func (t *Text) Normal() (normal []byte) {
	if !t.isLong() {
		return t.normal
	}
	for part := range t.parts(0) {
		normal = append(normal, part.normal...)
	}
	return normal
}
