// Package suggest words the next step after a misspelt name.
package suggest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Hint proposes the known name nearest to word, or lists them all if none is near.
func Hint(word string, known []string) string {
	return cmp.Or(Nearest(word, known), "use one of "+strings.Join(known, ", "))
}

// Nearest is [Hint] for names that are too many to list. It is empty if none is near.
func Nearest(word string, known []string) string {
	differ := diffmatchpatch.New()
	nearest, least := "", max(2, len(word)/3)+1
	for _, name := range known {
		if distance := differ.DiffLevenshtein(differ.DiffMain(strings.ToLower(word), strings.ToLower(name), false)); distance < least {
			nearest, least = name, distance
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", nearest)
}
