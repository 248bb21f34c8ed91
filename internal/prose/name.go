package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsSentence tells prose from a name, such as an id, a code or a path. Evidence
// can hold a memory's own words in a field that is meant for a name.
func IsSentence(text string) bool {
	const manyWords, manyUnspaced = 6, 8
	words, lowercase, unspaced, joined := 0, 0, 0, false
	for word := range strings.FieldsSeq(text) {
		joined = joined || words > 0 && slices.Contains(joiningWords, strings.ToLower(word))
		if i := strings.IndexFunc(word, unicode.IsLetter); i >= 0 {
			first, _ := utf8.DecodeRuneInString(word[i:])
			if words++; words > 1 && !unicode.IsUpper(first) {
				lowercase++
			}
		}
	}
	for _, r := range text {
		// These scripts put no space between words.
		if r >= 0x0E00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) {
			unspaced++
		}
	}
	// People, places and things have names of a few words: "Varn rowing club".
	return words >= manyWords || words >= 4 && lowercase >= 2 || words >= 3 && joined || unspaced >= manyUnspaced
}

// joiningWords make a statement of as few as three words.
var joiningWords = strings.Fields(`is are was were has have had likes loves hates prefers wants needs takes uses lives works
	ist hat mag wohnt es tiene vive prefiere любит живёт живет болеет принимает`)
