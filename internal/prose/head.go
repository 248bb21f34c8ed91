package prose

import (
	"math/bits"
	"unicode/utf8"
)

// A head is the first eight letters of a word, a byte each, with the first in the lowest place.
// As in [keyOf], accents are dropped and what stands in for a Latin letter is put back.
type head uint64

// stemLetters is how many letters the forms of a word are taken to share.
const stemLetters = 5

func (h head) first(letters int) head { return h & (^head(0) >> ((64 - 8*letters) & 63)) }

func (h head) letters() int { return (bits.Len64(uint64(h)) + 7) / 8 }

// headOf gives all short numbers one head, and all words of other alphabets another.
func headOf(word []byte) (h head) {
	if isCyrillic(word) {
		for i := 0; i+1 < min(len(word), 16); i += 2 {
			h |= head(word[i+1]) << (4 * i)
		}
		return h
	}
	if len(word) <= len("2026") && word[0]-'0' < 10 {
		return '0'
	}
	for shift := 0; shift < 64 && len(word) > 0; shift += 8 {
		r, size := rune(word[0]), 1
		if r < 'a' || r > 'z' {
			r, size = utf8.DecodeRune(word)
			if r = latin(r); r == 'ß' {
				h, r, shift = h|'s'<<shift, 's', shift+8
			}
		}
		if r >= utf8.RuneSelf {
			if shift == 0 {
				return '?'
			}
			r = '?'
		} else if r >= '0' && r <= '9' { // or a stem could be read as a number
			r = '#'
		}
		h, word = h|head(r)<<shift, word[size:]
	}
	return h
}
