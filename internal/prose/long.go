package prose

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// maxPart is the most bytes that are cut into words at once, since the words take five times the room of their text.
const maxPart = 1 << 20

func (t *Text) isLong() bool { return len(t.raw) > maxPart }

// firstPart returns as much of s as fits in a part. It ends between words, if s has any.
func firstPart(s string) string {
	if len(s) <= maxPart {
		return s
	}
	end := strings.LastIndexAny(s[:maxPart], " \n") + 1
	if end < maxPart/2 {
		for end = maxPart; end > maxPart-utf8.UTFMax && !utf8.RuneStart(s[end]); {
			end--
		}
	}
	return s[:end]
}

// parts yields a long text a part at a time. Each starts about overlap bytes before the last one's end.
func (t *Text) parts(overlap int) iter.Seq[*Text] {
	return func(yield func(*Text) bool) {
		part := new(Text)
		for rest := t.raw; ; {
			if part.Set(firstPart(rest)); !yield(part) || len(part.raw) == len(rest) {
				return
			}
			// A part that began in mid-sentence could read as an order where there is none.
			again := part.raw[len(part.raw)-overlap:]
			if i := strings.IndexAny(again, ".!?\n"); i >= 0 {
				again = again[i+1:]
			}
			rest = rest[len(part.raw)-len(again):]
		}
	}
}
