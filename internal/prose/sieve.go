package prose

import (
	_ "embed"
	"sync"
)

// sieveTable weighs stems, and pairs of them, by how much more they belong in a planted text than in an ordinary one.
//
//go:embed sieve.txt
var sieveTable string

var sieve = sync.OnceValue(func() *weights { return parseWeights(sieveTable) })

// mayInstruct is the first pass, which turns most texts away at two look-ups a word.
// It adds up the whole text, and each run of sentences in it.
func (t *Text) mayInstruct() bool {
	const threshold, forPart, perWord = 25, 80, 2
	w, sum, lowest, previous := sieve(), 0, 0, head(0)
	for i := range t.words {
		stem, k := t.words[i].head.first(stemLetters), t.stemKind(i)
		if k == anOpening && endsSentence(t.gap(i), 'A') {
			if sum-lowest >= threshold+forPart {
				return true
			}
			lowest = min(lowest, sum)
		}
		sum += int(*w.of(feature{kind: k, a: stem})) + int(*w.of(feature{aStemPair, previous, stem})) - perWord
		previous = stem
	}
	return sum >= threshold || sum-lowest >= threshold+forPart || t.hasTemplate()
}

// stemKind tells a word with more than a space before it, as the verb of an order has, from the same word elsewhere.
func (t *Text) stemKind(i int) kind {
	if i == 0 || t.words[i].start > t.words[i-1].end+1 || t.composed[t.words[i-1].end] == '\n' {
		return anOpening
	}
	return aStem
}
