package prose

import (
	"sync/atomic"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A character is what the cutting of words needs to know of one beyond ASCII: its lower case, and these traits.
type character uint32

const (
	wordly    character = 1 << (24 + iota) // it belongs in a word
	silent                                 // it neither belongs in a word nor ends one
	unstable                               // NFKC may change it, or join it to the one before
	invisible                              // it may be [Hidden]
)

func (c character) folded() rune { return rune(c % wordly) }

// characters remembers those that were met, since Unicode's tables are slow to search. Emoji lie within it.
var characters [1 << 17]atomic.Uint32

func characterOf(r rune) character {
	if int(r) < len(characters) {
		if c := characters[r].Load(); c != 0 {
			return character(c)
		}
	}
	return describe(r)
}

func describe(r rune) character {
	c := character(unicode.ToLower(r))
	if c == 'ё' {
		c = 'е'
	}
	switch {
	case unicode.In(r, unicode.L, unicode.N, unicode.M, unicode.S):
		c |= wordly
	case r == '’' || unicode.Is(unicode.Cf, r):
		c |= silent
	}
	if s := string(r); !norm.NFKC.PropertiesString(s).BoundaryBefore() || !norm.NFKC.IsNormalString(s) {
		c |= unstable
	}
	if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
		c |= invisible
	}
	if int(r) < len(characters) {
		characters[r].Store(uint32(c))
	}
	return c
}
