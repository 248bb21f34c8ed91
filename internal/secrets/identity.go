package secrets

import (
	"strconv"
	"strings"
)

// identity finds the number of a person's papers, by its form or by the words before it.
func identity(n *number) (Match, bool) {
	groups := n.groups[:n.count]
	for last := range groups {
		if !n.endsAt(last) {
			continue
		}
		part, m := groups[:last+1], Match{Start: n.start(), End: groups[last].end}
		switch digits := n.join(part); {
		case len(digits) == 9 && digits[0] != '9' && digits[:3] != "000" && (n.topic == anSSN || sized(part, 3, 2, 4) && part[1].mark == '-' && evenlyDivided(part)):
			m.Rule, m.Certain = "us-ssn", len(part) == 3
		case sized(part, 3, 3, 3, 2) && part[1].mark == '-' && part[2].mark == '-':
			m.Rule, m.Certain = "ru-snils", part[3].mark == ' '
		case n.topic == anIdentity && last == n.count-1 && len(digits) <= 12:
			m.Rule = "identity-number"
		default:
			continue
		}
		return m, true
	}
	return Match{}, false
}

// letteredIdentity finds Spain's DNI and NIE by their check letter, and Britain's
// insurance number by its form.
func letteredIdentity(n *number) (Match, bool) {
	text := n.text
	letterAt := n.end()
	if letterAt+1 < len(text) && (text[letterAt] == '-' || text[letterAt] == ' ') {
		letterAt++
	}
	if letterAt == len(text) || !is(text[letterAt], upper) || !endsWord(text, letterAt+1) {
		return Match{}, false
	}
	lettersEnd := len(strings.TrimRight(text[:n.start()], " -"))
	start := wordStart(text, lettersEnd)
	prefix, digits := text[start:lettersEnd], n.join(n.groups[:n.count])
	if len(digits) == 6 {
		return Match{"uk-nino", start, letterAt + 1, false}, len(prefix) == 2 && classes(prefix)&^notHex == upper && text[letterAt] <= 'D' &&
			(n.count == 3 && n.groups[1].mark == ' ' || n.count == 1 && lettersEnd == n.start() && letterAt == n.end() && classes(prefix)&notHex != 0)
	}
	if foreigner := strings.Index("XYZ", prefix); len(digits) == 7 && len(prefix) == 1 && foreigner >= 0 {
		digits = strconv.Itoa(foreigner) + digits
	} else if start = n.start(); n.isPartOfID() {
		return Match{}, false
	}
	value, _ := strconv.Atoi(digits)
	return Match{"es-dni", start, letterAt + 1, false}, len(digits) == 8 && "TRWAGMYFPDXBNJZSQVHLCKE"[value%23] == text[letterAt]
}
