package secrets

import (
	"strings"
	"sync"
)

// slugPrefixes holds the prefix of each certain kind of key, as a slug spells it.
var slugPrefixes = sync.OnceValue(func() *keywordIndex {
	index := new(keywordIndex)
	for _, r := range allRules() {
		for _, word := range r.Keywords {
			if r.certain && len(word) > 2 && is(word[0], alnum) {
				index.add(strings.NewReplacer("_", "-", ".", "-").Replace(word), r)
			}
		}
	}
	index.add("eyj", nil) // a JWT, whose keyword is too short to go by
	return index
})

const (
	// minSlugWord is the shortest piece of a key that is worth hiding.
	minSlugWord = 8
	// slugReach is how far after its prefix or name the random part of a key may start.
	slugReach = 32
)

// sluggedKeys finds keys in ids made from content. Their case, punctuation and
// length are lost, so a random-looking word soon after a key's prefix or a
// secret's name is enough, and the rest of the slug goes with it.
func sluggedKeys(found []Match, text string) []Match {
	for i := 0; i < len(text); i++ {
		end := span(text, i, alnum)
		if word := text[i:end]; len(word) >= minSlugWord-1 {
			if start, ok := slugLead(text, i, word); ok {
				for end < len(text) && (is(text[end], alnum) || text[end] == '-' || text[end] == '_') {
					end++
				}
				found = append(found, Match{"slugged-key", start, end, false})
			}
		}
		i = end
	}
	return found
}

// slugLead reports whether the word at text[at] is part of a key, and where the key starts.
func slugLead(text string, at int, word string) (start int, ok bool) {
	c := classes(word)
	if !c.mixed() && len(word) < minLongWord+4 || c&upper != 0 {
		return 0, false
	}
	if lead, joined := strings.CutSuffix(text[:at], "-"); joined {
		lead = strings.TrimSuffix(lead, "-is")
		if hasSuffix(lead, "password", "passwd") || len(word) >= 12 && hasSuffix(lead, "token", "secret", "key", "bearer") {
			return at, true
		}
	}
	if len(word) < minSlugWord || c&notHex == 0 && len(word) <= 12 || Placeholder(word) { // 12: the last group of a UUID
		return 0, false
	}
	index := slugPrefixes()
	for start = max(0, at-slugReach); start <= at; start++ {
		if start > 0 && is(text[start-1], alnum) {
			continue
		}
		for _, k := range index.at(text, start) {
			// A prefix that is not set off by a dash must be part of the random word itself.
			if strings.HasPrefix(text[start:], k.text) && (start == at || endsWord(text, start+len(k.text))) &&
				!strings.ContainsAny(text[start:at], " /") {
				return start, true
			}
		}
	}
	return 0, false
}

func endsWord(text string, i int) bool {
	return i == len(text) || !is(text[i], alnum) || !is(text[i-1], alnum)
}

func hasSuffix(s string, lowerSuffixes ...string) bool {
	for _, suffix := range lowerSuffixes {
		if len(s) >= len(suffix) && hasPrefixFold(s[len(s)-len(suffix):], suffix) {
			return true
		}
	}
	return false
}
