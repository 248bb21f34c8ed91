package keyed

import (
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// A needle whose text is at hand is found by samples, and one from a ticket by a hint at every byte.
func TestNeedlesAreFoundWithAndWithoutTheirTails(t *testing.T) {
	key := NewKey([]byte("secret"), nil)
	for _, text := range []string{"anna", "anna lee", "anna lindqvist", "anna margareta lindqvist af skarpnäck"} {
		atHand := key.Hasher().Text(Name, text)
		ticketed := atHand
		ticketed.tail = 0
		for _, needle := range []Needle{atHand, ticketed} {
			index := NewIndex(key)
			index.Add(needle)
			for offset := range 2 * gramStride {
				var at []int
				data := strings.Repeat(" ", offset) + "A" + text[1:]
				if index.Finder().Text(survey.Of([]byte(data)), func(m Match) { at = append(at, m.At) }); !slices.Equal(at, []int{offset}) {
					t.Errorf("%q with the tail %x, put at %d, was found at %v", text, needle.tail, offset, at)
				}
			}
		}
	}
}
