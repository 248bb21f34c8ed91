package person

import (
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
)

func isAlphanumeric(c byte) bool { return c-'0' < 10 || c|0x20-'a' < 26 }

// isCommon reports whether an id is short, or a plain word or number, so that bytes could hold it for other reasons.
func isCommon(id string) bool {
	const mixed, number, word = 6, 9, 14
	switch {
	case !strings.ContainsFunc(id, func(r rune) bool { return !unicode.IsDigit(r) }):
		return len(id) < number
	case !strings.ContainsFunc(id, func(r rune) bool { return !unicode.IsLetter(r) }):
		return len([]rune(id)) < word
	}
	return len(id) < mixed
}

// spellID returns the ways in which files hold an owner id.
func spellID(id string) (spellings []string) {
	// This is how mem0 writes it into a message's scope.
	scoped := strings.NewReplacer("%", "%25", "&", "%26", "=", "%3D").Replace(id)
	if !isCommon(id) {
		return slices.Compact([]string{id, scoped, url.QueryEscape(id)})
	}
	if scoped != id {
		spellings = append(spellings, "user_id="+scoped)
	}
	for _, key := range []string{"user_id", "userId", "user", "owner", "owner_id", "subject", "subject_id", "customer_id", "thread_id"} {
		for _, format := range []string{`=ID`, `: ID`, `":"ID"`, `": "ID"`, `":ID`, `": ID`, `': 'ID'`} {
			spellings = append(spellings, key+strings.Replace(format, "ID", id, 1))
		}
	}
	return spellings
}

// spellIdentifier returns the needles of an identifier's usual spellings. The first stands for it.
func spellIdentifier(h *keyed.Hasher, text string) []keyed.Needle {
	folded := fold.Text(text)
	form, needles, spellings := keyed.Name, h.Phone(folded), []string{folded, text}
	switch local, domain, isAddress := strings.Cut(folded, "@"); {
	case needles != nil:
		// The spellings would take the end of a longer number for the whole, unless they start with the country.
		if spellings = nil; folded[0] == '+' || folded[0] == '0' {
			spellings = []string{folded, strings.NewReplacer(" ", "", "-", "", "(0)", "", "(", "", ")", "").Replace(folded)}
		}
	case isAddress && local != "" && !strings.Contains(folded, " "):
		form, spellings = keyed.Address, append(spellings, url.QueryEscape(folded))
		for _, at := range []string{"%40", "&#64;", " at ", "_at_", "[at]", "(at)", " [at] ", " (at) "} {
			spellings = append(spellings, local+at+domain)
		}
	default:
		spellings = slices.Concat(spellings, spellName(folded), spellName(withoutAccents(folded)))
	}
	for _, spelling := range spellings {
		if len(spelling) < keyed.MinSize {
			continue
		}
		if needle := h.Text(form, spelling); !slices.Contains(needles, needle) {
			needles = append(needles, needle)
		}
	}
	return needles
}

func spellName(name string) []string {
	words := strings.Fields(strings.ReplaceAll(name, ",", " "))
	if len(words) < 2 {
		return []string{name}
	}
	var spellings []string
	for _, between := range []string{" ", ".", "_", "-", "+", "%20", ""} {
		spellings = append(spellings, strings.Join(words, between))
	}
	// The family name may be either end.
	first, last := words[0], words[len(words)-1]
	return append(spellings, strings.Join(words[1:], " ")+" "+first,
		last+" "+strings.Join(words[:len(words)-1], " "), last+", "+strings.Join(words[:len(words)-1], " "))
}

func withoutAccents(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if '\u0300' <= r && r <= '\u036f' {
			return -1
		}
		return r
	}, norm.NFD.String(text)))
}
