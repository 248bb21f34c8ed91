package prose

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Outline holds what tells two similar texts apart as facts: their numbers,
// their names, whether they deny, and which word stands where.
type Outline struct {
	// sum adds up the words' hashes, and weighted each hash times its position.
	sum, weighted uint16
	// names has two bits set for each word with a capital letter, other than the first.
	names uint16
	// values is a hash of the numbers, and of whether there is a "not".
	values uint8
	words  uint8
}

// shortFact is the most words among which one different word makes another fact.
const shortFact = 15

// A filter is a Bloom filter of a few words' hashes.
type filter [1 << 12]uint64

func bitsOf(hash uint64) uint64 { return 1<<(hash>>58) | 1<<(hash>>52&63) | 1<<(hash>>46&63) }

func (f *filter) add(hash uint64) { f[hash%uint64(len(f))] |= bitsOf(hash) }

func (f *filter) has(hash uint64) bool { return bitsOf(hash)&^f[hash%uint64(len(f))] == 0 }

// denials holds the words for "not". It is apart from the [lexicon], which most texts never need.
var denials = sync.OnceValue(func() *filter {
	s := new(filter)
	for _, lang := range languages {
		for pattern := range strings.FieldsSeq(strings.NewReplacer(lang.endings...).Replace(lang.words[not])) {
			expand(pattern, func(form string) {
				if !strings.ContainsAny(form, "_-") {
					s.add(keyOf([]byte(form)))
				}
			})
		}
	}
	return s
})

// Outline summarises the text.
func (t *Text) Outline() (o Outline) {
	o.words = uint8(min(len(t.words), shortFact+1))
	denials := denials()
	for i := range t.words {
		w := &t.words[i]
		o.sum, o.weighted = o.sum+uint16(w.hash), o.weighted+uint16(w.hash)*uint16(i)
		if denials.has(w.hash) {
			o.values |= 1
		}
		first := t.composed[w.start]
		switch {
		case w.plain && first >= 'a':
		case !w.plain && hasDigit(t.spelling(i)):
			o.values += uint8(w.hash>>32) &^ 1
		case i > 0 && w.end-w.start > 1 && startsUpper(t.composed[w.start:]) && !endsSentence(t.gap(i), 'A'):
			o.names |= 1<<(w.hash>>60) | 1<<(w.hash>>56&15)
		}
	}
	return o
}

func hasDigit(word []byte) bool {
	for _, c := range word {
		if c-'0' < 10 {
			return true
		}
	}
	return false
}

func startsUpper(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return (r < 'а' || r > 'я') && unicode.IsUpper(r)
}

// Differs reports whether two texts state different facts, however alike they
// are: one denies, their numbers differ, each has a name that the other lacks,
// or they are short and the same but for one word.
func (o Outline) Differs(other Outline) bool {
	if o.values != other.values || o.names&^other.names != 0 && other.names&^o.names != 0 {
		return true
	}
	if o.words != other.words || o.words > shortFact || o.sum == other.sum {
		return false
	}
	// If one word was replaced, the weighted sums differ by its position times what the sums do.
	for position := range uint16(o.words) {
		if o.weighted-other.weighted == position*(o.sum-other.sum) {
			return true
		}
	}
	return false
}
