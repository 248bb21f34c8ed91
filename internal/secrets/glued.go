package secrets

import "strings"

// findGlued appends a key of the rule that has lost the space before or after
// it. Without a word's edges a prefix proves less, so the key must look random
// and what clings to it must not.
func (r *rule) findGlued(found []Match, text string, from, to int) []Match {
	const tries = 4 // keeps the search of a long token linear
	for range tries {
		groups := r.unbounded().FindStringSubmatchIndex(text[from:to])
		if groups == nil {
			break
		}
		start, end := keyIn(groups)
		start, end = from+start, from+end
		key, before, after := text[start:end], text[wordStart(text, start):start], text[end:span(text, end, alnum)]
		if r.accepts(key) && hasRandomWord(key) && isWordlike(before) && isWordlike(after) && !prefixEndsWord(before, key) {
			found, start = append(found, Match{r.ID, start, end, !r.tooShort(end - start)}), end-1
		}
		from = start + 1
	}
	return found
}

// prefixEndsWord reports whether the key's short prefix is the end of an
// ordinary word, as in the id task-5f2b….
func prefixEndsWord(before, key string) bool {
	if strings.HasPrefix(key, "sk-proj-") || strings.HasPrefix(key, "sk-ant-") {
		return false
	}
	return hasSuffix(before+key[:span(key, 0, letter)], "ask", "isk", "desk", "usk", "osk", "ork", "ark", "erk", "xico", "rico")
}

// isWordlike reports whether letters and digits could be a word or a short
// number, and not the rest of some longer random string.
func isWordlike(s string) bool {
	const short, longest = 3, 32
	return len(s) <= short || len(s) <= longest && classes(strings.TrimRight(s, "0123456789"))&digit == 0 && !isRandom(s)
}

func hasRandomWord(s string) bool {
	for i := 0; i < len(s); i++ {
		end := span(s, i, alnum)
		if end-i >= minMixedWord-1 && isRandom(s[i:end]) {
			return true
		}
		i = end
	}
	return false
}

// isRandom reports whether letters and digits follow each other as they do in
// no word or name: a letter after a digit, case that keeps changing, or many
// consonants in a row.
func isRandom(word string) bool {
	humps, consonants := 0, 0
	for i := range len(word) {
		c := word[i]
		if consonants++; !is(c, letter) || strings.IndexByte("aeiouy", toLower(c)) >= 0 {
			consonants = 0
		}
		if consonants == 6 || i > 0 && is(word[i-1], digit) && is(c, letter) {
			return true
		}
		if i > 0 && is(word[i-1], lower) && is(c, upper) {
			humps++
		}
	}
	return humps >= 3 && humps*5 >= len(word)
}
