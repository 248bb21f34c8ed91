package source

import (
	"iter"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// memoryNouns are what memory systems call the things that they remember.
const memoryNouns = "memory memories mem mems fact facts episode episodes passage passages"

// words yields the words of a name, in lower case: user_id, userID and UserId all give "user" and "id".
func words(name string) iter.Seq[string] {
	upper := func(i int) bool { return i < len(name) && 'A' <= name[i] && name[i] <= 'Z' }
	lower := func(i int) bool { return i < len(name) && 'a' <= name[i] && name[i] <= 'z' }
	return func(yield func(string) bool) {
		start := 0
		for i := 0; i <= len(name); i++ {
			parts := i == len(name) || name[i] == '_' || !lex.InName(name[i])
			// The s of userIDs is no word of its own.
			if !parts && (i == 0 || !upper(i) || !lower(i-1) && (!lower(i+1) || name[i+1] == 's' && !lower(i+2))) {
				continue
			}
			if i > start && !yield(strings.ToLower(name[start:i])) {
				return
			}
			if start = i; parts {
				start++
			}
		}
	}
}

// hasWord reports whether a word of the name is in the list, which is separated by spaces.
func hasWord(name, list string) bool {
	for word := range words(name) {
		if lex.OneOf(word, list) {
			return true
		}
	}
	return false
}

func firstWord(name string) string {
	for word := range words(name) {
		return word
	}
	return ""
}

func lastWord(name string) (last string) {
	for last = range words(name) { //nolint:revive // the loop keeps the last word
	}
	return last
}

// verb returns the first word of a function's name that says what it does: "delete" for batch_delete and adelete.
func verb(name string) string {
	for word := range words(name) {
		if bare := word[1:]; word[0] == 'a' && lex.OneOf(bare, deleteVerbs+" "+searchVerbs) {
			return bare
		}
		if !lex.OneOf(word, "async batch bulk hard soft do try safe handle vector semantic hybrid keyword fulltext similarity memory mem") {
			return word
		}
	}
	return ""
}

const (
	deleteVerbs = "delete remove purge forget erase drop"
	searchVerbs = "search retrieve recall query"
)

// isAmount reports whether a name such as num_facts or hasMemories says how many there are, and not what they say.
func isAmount(name string) bool {
	return hasWord(name, "n num total max min count has is use include enable enabled skip with per peak free used available gpu cpu rss")
}
