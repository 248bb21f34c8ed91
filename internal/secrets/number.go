package secrets

import (
	"strings"
	"unicode/utf8"
)

// A number is groups of digits, divided as people divide them. It may run on
// into its neighbours, as a card does into its expiry date.
type number struct {
	text   string
	groups [12]group
	count  int
	topic  topic
}

type group struct {
	start, end int
	// mark is what divides it from the group before: a space, one of -./, or a bracket.
	mark byte
}

func (g group) size() int { return g.end - g.start }

// read takes the groups from text[at] on.
func (n *number) read(at int) {
	for mark := byte(0); n.count < len(n.groups); {
		end := span(n.text, at, digit)
		n.groups[n.count], n.count = group{at, end, mark}, n.count+1
		if mark, at = divider(n.text, end); mark == 0 {
			return
		}
	}
}

// divider reads the few characters between two groups of digits, and returns
// zero if no group follows them.
func divider(text string, i int) (mark byte, next int) {
	for length := 0; length < 3 && i < len(text); length++ {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch r {
		case ' ', '\u00A0', '\u2009', '\u202F':
			if mark == '.' {
				return 0, 0 // the end of a sentence
			}
			mark = max(mark, ' ')
		case '-', '‐', '‑', '‒', '–', '—', '−':
			mark = '-'
		case '.', '/', '(', ')':
			mark = byte(r)
		default:
			return 0, 0
		}
		if i += size; i < len(text) && is(text[i], digit) {
			return mark, i
		}
	}
	return 0, 0
}

func (n *number) start() int { return n.groups[0].start }

func (n *number) end() int { return n.groups[n.count-1].end }

func (n *number) digits() (sum int) {
	for _, g := range n.groups[:n.count] {
		sum += g.size()
	}
	return sum
}

// join returns the digits of some of the groups.
func (n *number) join(groups []group) string {
	var digits strings.Builder
	for _, g := range groups {
		digits.WriteString(n.text[g.start:g.end])
	}
	return digits.String()
}

// sized reports whether the groups have these sizes.
func sized(groups []group, sizes ...int) bool {
	if len(groups) != len(sizes) {
		return false
	}
	for i, g := range groups {
		if g.size() != sizes[i] {
			return false
		}
	}
	return true
}

// evenlyDivided reports whether one mark divides all the groups.
func evenlyDivided(groups []group) bool {
	for _, g := range groups[1:] {
		if g.mark != groups[1].mark {
			return false
		}
	}
	return true
}

func (n *number) startsWithDate() bool {
	if n.count < 3 || n.groups[1].mark == ' ' || !evenlyDivided(n.groups[:3]) {
		return false
	}
	first, second, third := n.groups[0], n.groups[1], n.groups[2]
	return second.size() <= 2 && (n.isYear(first) && third.size() <= 2 || first.size() <= 2 && n.isYear(third))
}

func (n *number) isYears() bool {
	return n.count == 2 && n.isYear(n.groups[0]) && n.isYear(n.groups[1])
}

func (n *number) isYear(g group) bool {
	return g.size() == 4 && (n.text[g.start:g.start+2] == "19" || n.text[g.start:g.start+2] == "20")
}

// startsWithAddress reports whether the first groups are an IPv4 address, which a mask or another address may follow.
func (n *number) startsWithAddress() bool {
	return n.count > 4 && isAddress(n.groups[:4]) && n.groups[4].mark != '.'
}

// isPartOfID reports whether the number continues an id, a path or a fraction.
// A label such as "no." or "tel" may touch it.
func (n *number) isPartOfID() bool {
	before := n.text[:n.start()]
	if before == "" {
		return false
	}
	last := before[len(before)-1]
	if !is(last, letter) && strings.IndexByte("_-./", last) < 0 {
		return false
	}
	if !is(last, letter) {
		before = before[:len(before)-1]
	}
	label := before[wordStart(before, len(before)):]
	if label == "" {
		return last == '_' || last == '/' // and not a list's dash, or the full stop of "тел."
	}
	about := topicOfWord(strings.ToLower(label))
	return (about == unknown || about == other) && (last != '.' || classes(label)&digit != 0 || n.count == 1 && len(label) > len("no"))
}

// endsAt reports whether a number can end with the group: no id goes on from it.
func (n *number) endsAt(last int) bool {
	if last+1 < n.count {
		return n.groups[last+1].mark != '-' && n.groups[last+1].mark != '.'
	}
	after := n.text[n.end():]
	if rest, dashed := strings.CutPrefix(after, "-"); dashed {
		word := rest[:span(rest, 0, alnum)]
		return word == "" || len(word) > 1 && classes(word)&^notHex == lower
	}
	extension := len(after) > 1 && after[0] == 'x' && is(after[1], digit) || strings.HasPrefix(after, "ext") || strings.HasPrefix(after, "exp")
	return after == "" || extension || !is(after[0], letter) && after[0] != '_'
}
