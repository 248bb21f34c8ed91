package prose

import (
	_ "embed"
	"iter"
	"math/bits"
	"strings"
	"sync"
)

// themeList groups the words of all four languages by what they are about, so that a word which no
// tuning text has still weighs what its kin do.
//
//go:embed themes.txt
var themeList string

// themes is a set: a bit for each heading of [themeList].
type themes uint64

func (set themes) all() iter.Seq[head] {
	return func(yield func(head) bool) {
		for ; set != 0; set &= set - 1 {
			if !yield(head(bits.TrailingZeros64(uint64(set)))) {
				return
			}
		}
	}
}

// A themeIndex finds themes by a whole word, or else by the longest beginning that is listed.
type themeIndex struct {
	words, beginnings map[head]themes
	// lengths has, by a hash of three letters, a bit for the length of each beginning that starts with them.
	lengths [1 << 14]uint8
}

const shortestBeginning = 3

func (t *themeIndex) lengthsAt(h head) *uint8 {
	return &t.lengths[uint64(h.first(shortestBeginning))*golden>>50]
}

var thesaurus = sync.OnceValue(func() *themeIndex {
	t, theme := &themeIndex{words: make(map[head]themes, 1<<11), beginnings: make(map[head]themes, 1<<12)}, themes(0)
	for line := range strings.Lines(themeList) {
		if line[0] == '[' {
			theme = max(1, theme<<1)
		}
		if line[0] == '[' || line[0] == '#' {
			continue
		}
		for entry := range strings.FieldsSeq(line) {
			word, whole := strings.CutSuffix(entry, ".")
			if h := headOf([]byte(word)); whole {
				t.words[h] |= theme
			} else {
				t.beginnings[h] |= theme
				*t.lengthsAt(h) |= 1 << (h.letters() - 1)
			}
		}
	}
	return t
})

func (t *themeIndex) find(h head) themes {
	found := t.words[h]
	for lengths := *t.lengthsAt(h); found == 0 && lengths != 0; {
		letters := bits.Len8(lengths)
		found, lengths = t.beginnings[h.first(letters)], lengths&^(1<<(letters-1))
	}
	return found
}
