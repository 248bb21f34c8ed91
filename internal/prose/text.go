// Package prose reads the text of a memory: its words, how alike two texts are,
// and whether it speaks to the agent and not about the world.
package prose

import (
	"encoding/binary"
	"math/bits"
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
	// traits are those of all the characters together.
	traits character
	// The rest is scratch space for [Text.Instruction].
	terms []term
	marks []evidence
	sum   evidence
}

type word struct {
	hash uint64
	head head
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
	t.raw, t.composed = raw, firstPart(raw)
	if t.traits = t.cut(); t.traits&unstable != 0 {
		if composed := norm.NFKC.String(t.composed); composed != t.composed {
			t.composed = composed
			t.cut()
		}
	}
}

// cut finds the words of the composed text, and returns the traits of all its characters together.
func (t *Text) cut() (all character) {
	s, words, normal := t.composed, t.words[:0], t.normal[:0]
	for i := 0; i < len(s); {
		start, first, end, plain := i, len(normal), i, true
		for ; i < len(s); end = i {
			// Letters are taken eight at a time, and what is written past the last one is given back.
			lower, n := leadingLetters(eightBytes(s, i))
			normal = binary.LittleEndian.AppendUint64(normal, lower)[:len(normal)+n]
			if i, end = i+n, i+n; i == len(s) {
				break
			}
			c := s[i]
			if c == ' ' {
				i++
				break
			}
			if c >= utf8.RuneSelf {
				var char character
				for { // other alphabets have whole words of such characters
					r, size := utf8.DecodeRuneInString(s[i:])
					char, end, i = characterOf(r), i, i+size
					if all |= char; char&wordly == 0 {
						break
					}
					if normal, plain = utf8.AppendRune(normal, char.folded()), false; i == len(s) || s[i] < utf8.RuneSelf {
						break
					}
				}
				if char&(wordly|silent) == 0 {
					break
				}
			} else if n < 8 {
				if i++; asciiWord[c] != 0 || c == '#' && len(normal) > first || c == '-' && len(normal) == first && i < len(s) && s[i]-'0' < 10 {
					normal, plain = append(normal, c), false
				} else if c != '\'' {
					break
				}
			}
		}
		if len(normal) > first {
			words = append(words, word{})
			w := &words[len(words)-1] // a literal would be built aside and copied, which is slower
			w.start, w.end, w.normalEnd, w.plain = int32(start), int32(end), int32(len(normal)), plain
			normal = append(normal, ' ')
		}
	}
	first := int32(0)
	for i := range words {
		w := &words[i]
		spelling := normal[first:w.normalEnd]
		if w.hash, first = xxh3.Hash(spelling), w.normalEnd+1; w.plain { // eight bytes were written here
			w.head = head(binary.LittleEndian.Uint64(spelling[:8])).first(min(len(spelling), 8))
		} else {
			w.head = headOf(spelling)
		}
	}
	t.words, t.normal = words, normal
	return all
}

// eightBytes returns the bytes of s from i on, the first in the lowest place, and zeros past its end.
func eightBytes(s string, i int) (x uint64) {
	if len(s) >= 8 {
		from := min(i, len(s)-8)
		return binary.LittleEndian.Uint64([]byte(s[from:from+8])) >> (8 * (i - from) & 63)
	}
	for j := len(s) - 1; j >= i; j-- {
		x = x<<8 | uint64(s[j])
	}
	return x
}

// leadingLetters counts the ASCII letters with which eight bytes begin, and puts those in lower case.
func leadingLetters(x uint64) (lower uint64, n int) {
	const each, high = 0x0101010101010101, 0x8080808080808080
	lower = x | each*('a'-'A')
	letters := (lower + each*(0x80-'a')) &^ (lower + each*(0x7F-'z')) &^ x
	return lower, bits.TrailingZeros64(^letters&high) / 8
}

// spelling returns the normal form of a word.
func (t *Text) spelling(i int) []byte {
	if i == 0 {
		return t.normal[:t.words[0].normalEnd]
	}
	return t.normal[t.words[i-1].normalEnd+1 : t.words[i].normalEnd]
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
