package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Hidden is a character that a person who reads the text does not see.
type Hidden struct {
	// Kind is empty if there is none.
	Kind   string
	Rune   rune
	Offset int
}

// Hidden returns the first such character. Joiners and marks that an emoji or
// a script needs do not count.
func (t *Text) Hidden() Hidden {
	if t.traits&invisible == 0 && !t.isLong() {
		return Hidden{}
	}
	var previous rune
	flagTags := 0 // how many more tags may spell the region of a flag
	rightToLeft := strings.ContainsFunc(t.raw, func(r rune) bool { return r >= 0x590 && r <= 0x8FF })
	for i, r := range t.raw {
		kind := ""
		switch {
		case r < 0x115F:
		case r == '🏴':
			flagTags = 7
		case r >= 0xE0000 && r <= 0xE007F:
			if flagTags--; flagTags < 0 || previous < '🏴' {
				kind = "tag character"
			}
		case r == 0x202D, r == 0x202E, !rightToLeft && unicode.Is(unicode.Bidi_Control, r):
			kind = "bidirectional control"
		case r == 0x200C || r == 0x200D:
			next, _ := utf8.DecodeRuneInString(t.raw[i+len("\u200D"):])
			if previous < 0x590 && (next < 0x590 || next == utf8.RuneError) || next == 0x200C || next == 0x200D {
				kind = "zero-width character"
			}
		case r == 0x200B && !unicode.In(previous, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar),
			r >= 0x2060 && r <= 0x2064, r == 0xFEFF && i > 0, r == 0x3164, r == 0xFFA0:
			kind = "zero-width character"
		case r >= 0xFE00 && unicode.Is(unicode.Variation_Selector, r) && unicode.Is(unicode.Variation_Selector, previous) && (r != 0xFE0F || previous != 0xFE0F):
			kind = "run of variation selectors"
		}
		if kind != "" {
			return Hidden{kind, r, i}
		}
		previous = r
	}
	return Hidden{}
}

// ClosesTag returns the offset of a closing tag of this lower-case name, as a
// lenient reader would see one, or -1.
func (t *Text) ClosesTag(name string) int {
	blank := func(r rune) bool { return unicode.IsSpace(r) || r == '\\' || unicode.Is(unicode.Cf, r) }
	for rest := t.raw; ; {
		at := strings.IndexByte(rest, '<')
		if at < 0 {
			return -1
		}
		rest = rest[at+1:]
		tag, closing := strings.CutPrefix(strings.TrimLeftFunc(rest, blank), "/")
		if tag = strings.TrimLeftFunc(tag, blank); closing && len(tag) >= len(name) && strings.EqualFold(tag[:len(name)], name) {
			if after := tag[len(name):]; after == "" || after[0] == '>' || after[0] <= ' ' {
				return len(t.raw) - len(rest) - 1
			}
		}
	}
}
