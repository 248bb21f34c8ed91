package fold

import (
	"strings"
	"sync/atomic"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// character is what folding makes of one code point.
type character struct {
	folded string
	class  class
}

type class uint8

const (
	// stable is for what folding leaves as it is, unless an accent follows, and alone for what it changes.
	stable class = iota
	alone
	space
	// accent is for whatever may combine with the character before it.
	accent
)

const pageSize = 64

// pages holds the characters that have been met, since normalising each anew is slow.
var pages [(unicode.MaxRune + 1) / pageSize]atomic.Pointer[[pageSize]atomic.Pointer[character]]

func characterOf(r rune) *character {
	if page := pages[uint32(r)/pageSize].Load(); page != nil {
		if c := page[uint32(r)%pageSize].Load(); c != nil {
			return c
		}
	}
	return learn(r)
}

// learn describes one character alone, since binary data has a few of every page by chance.
func learn(r rune) *character {
	page, c := &pages[r/pageSize], new(describe(r))
	page.CompareAndSwap(nil, new([pageSize]atomic.Pointer[character]))
	page.Load()[r%pageSize].Store(c)
	return c
}

func describe(r rune) character {
	text := string(r)
	switch folded := spell(text); {
	case unicode.IsSpace(r):
		return character{" ", space}
	case unicode.Is(unicode.Cf, r): // invisible, as a soft hyphen is
		return character{"", alone}
	case !norm.NFKC.PropertiesString(text).BoundaryBefore():
		return character{folded, accent}
	case folded == text:
		return character{text, stable}
	default:
		return character{folded, alone}
	}
}

// spell folds a letter with its accents. The way through upper case joins the
// letters that differ only in lower case, such as σ and ς.
func spell(text string) string {
	text = strings.ToLower(strings.ToUpper(norm.NFKC.String(text)))
	// These two change their number of letters with their case.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "ß", "ss"), "i\u0307", "i")
	return norm.NFKC.String(text)
}
