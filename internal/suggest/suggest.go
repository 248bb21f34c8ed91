// Package suggest words the next step after a misspelt name.
package suggest

import (
	"fmt"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Hint proposes the known name nearest to word, or lists them all if none is near.
func Hint(word string, known []string) string {
	differ := diffmatchpatch.New()
	nearest, least := "", max(2, len(word)/3)+1
	for _, name := range known {
		if distance := differ.DiffLevenshtein(differ.DiffMain(strings.ToLower(word), strings.ToLower(name), false)); distance < least {
			nearest, least = name, distance
		}
	}
	if nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use one of " + strings.Join(known, ", ")
}
