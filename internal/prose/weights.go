package prose

import (
	"strconv"
	"strings"
)

// A feature is one thing that a model weighs: a kind, and up to two heads or numbers that tell it from others of the kind.
type feature struct {
	kind kind
	a, b head
}

// A kind is known in the tables of weights by its letter. Those that take words have small letters.
type kind byte

const (
	aStem        kind = 's'
	anOpening    kind = 'o' // a stem after a punctuation mark
	aStemPair    kind = 'p'
	aSkipPair    kind = 'k' // two stems with a word between them
	aShortStem   kind = 'b'
	aMiddle      kind = 'm' // for words with a prefix
	theBias      kind = 'B'
	aLength      kind = 'L'
	aSentence    kind = 'N'
	aSignal      kind = 'C' // with its weight
	aSenseInRole kind = 'S'
	aThemePair   kind = 'P'
	aThemeInRole kind = 'R'
)

func (k kind) takesWords() bool { return k >= 'a' }

// golden spreads the bits of what it multiplies over the high ones.
const golden = 0x9E3779B97F4A7C15

// weights is a table by a feature's hash. It keeps no keys, so that a look-up is one load; it is so empty that
// few features share a place, and those add up.
type weights [1 << 18]int16

func (w *weights) of(f feature) *int16 {
	return &w[(uint64(f.a)*golden+uint64(f.b)*0xD1342543DE82EF95+uint64(f.kind)*0xC2B2AE3D27D4EB4F)>>46]
}

// parseWeights reads lines of a kind, a weight and the feature's words or numbers. The first line is a heading.
func parseWeights(table string) *weights {
	w := new(weights)
	_, table, _ = strings.Cut(table, "\n")
	for line := range strings.Lines(table) {
		k := kind(line[0])
		number, rest := cutField(line[2:])
		a, rest := cutField(rest)
		b, _ := cutField(rest)
		weight, _ := strconv.Atoi(number) // a test holds the tables to what the fit writes
		*w.of(feature{k, k.parse(a), k.parse(b)}) += int16(weight)
	}
	return w
}

// cutField is [strings.Cut] at a space or the line's end, and faster for fields as short as these.
func cutField(s string) (field, rest string) {
	for i := range len(s) {
		if s[i] <= ' ' {
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

func (k kind) parse(name string) head {
	if k.takesWords() || name == "" {
		return headOf([]byte(name))
	}
	number, _ := strconv.Atoi(name)
	return head(number)
}
