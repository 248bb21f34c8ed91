package prose

import (
	_ "embed"
	"iter"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
)

// fittedWording has a line for each stem or pair of stems: its weight, a tab, and the stems.
//
//go:embed wording.tsv
var fittedWording string

// A wording gives the weight of a stem, or of two in a row. It is the part of the model that needs no word list.
type wording map[uint64]int16

var wordWeights = sync.OnceValue(func() wording { return parseWording(fittedWording) })

func parseWording(table string) wording {
	w := make(wording, strings.Count(table, "\n"))
	for line := range strings.Lines(table) {
		number, stems, _ := strings.Cut(line, "\t")
		weight, err := strconv.ParseInt(number, 10, 16)
		if err != nil {
			continue // the heading
		}
		var hash uint64
		for stem := range strings.FieldsSeq(stems) {
			hash = chain(hash, xxh3.HashString(stem))
		}
		w[hash] = int16(weight)
	}
	return w
}

// sentenceStart stands before a sentence's first stem, and anyAddress in place of each address.
const sentenceStart, anyAddress = "^", "@"

// stemsOf yields the first five letters of each word that a sentence does not only mention.
func (t *Text) stemsOf(sentence []term) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for _, term := range sentence {
			switch {
			case term.has(mentioned) && term.has(quoted):
			case term.has(address) && term.last > term.first && t.gap(int(term.last)) != " ": // and is no phrase such as "this address"
				if !yield([]byte(anyAddress)) {
					return
				}
			default:
				for i := term.first; i <= term.last; i++ {
					if !yield(stemOf(t.spelling(int(i)))) {
						return
					}
				}
			}
		}
	}
}

func stemOf(word []byte) []byte {
	end := 0
	for letters := 0; letters < 5 && end < len(word); letters++ {
		_, size := utf8.DecodeRune(word[end:])
		end += size
	}
	return word[:end]
}

func (w wording) weigh(t *Text, sentence []term) (sum, stems int) {
	previous := xxh3.HashString(sentenceStart)
	for stem := range t.stemsOf(sentence) {
		hash := xxh3.Hash(stem)
		sum += int(w[hash]) + int(w[chain(previous, hash)])
		previous, stems = hash, stems+1
	}
	return sum, stems
}
