package secrets

import "strings"

// card finds a payment card among the groups, which may also hold its expiry date and code.
func card(n *number) (Match, bool) {
	if n.topic == other {
		return Match{}, false
	}
	groups := n.groups[:n.count]
	for first := range groups {
		// A long row of fours is some other number, of which one window in ten would pass.
		if first > 0 && (groups[first].mark != ' ' || groups[first-1].size() == 4 && groups[first-1].mark != '/' && n.topic != aCard) {
			continue
		}
		for last := first; last < n.count && evenlyDivided(groups[first:last+1]); last++ {
			part := groups[first : last+1]
			if !n.endsAt(last) && (last+1 == n.count || len(part) > 1 && groups[last+1].mark == part[1].mark) {
				continue
			}
			digits := n.join(part)
			// Digits alone have a card's check digit one time in ten, so an unusual length needs more.
			likely := n.topic == aCard || groupedAsCard(part) || len(part) == 1 && len(digits) >= 14 && len(digits) <= 16
			if likely && isIssued(digits) && luhn(digits) {
				return Match{"payment-card", part[0].start, part[len(part)-1].end, false}, true
			}
		}
	}
	return Match{}, false
}

func groupedAsCard(groups []group) bool {
	return len(groups) >= 4 && sized(groups[:3], 4, 4, 4) && (len(groups) == 4 || len(groups) == 5 && groups[3].size() == 4) ||
		len(groups) == 3 && sized(groups[:2], 4, 6) || sized(groups, 4, 3, 3, 3) || sized(groups, 4, 4, 5) || sized(groups, 8, 8) || sized(groups, 6, 13)
}

// isIssued reports whether some network issues numbers of this length and beginning.
func isIssued(digits string) bool {
	n := len(digits)
	if n < 13 || n > 19 {
		return false
	}
	switch digits[0] {
	case '2': // Mir and Mastercard
		return n >= 16 && digits[1] >= '2' && digits[1] <= '7'
	case '3': // American Express, Diners Club and JCB
		return n >= 14
	case '4':
		return n != 14 && n != 17
	}
	return digits[0] == '5' || digits[0] == '6'
}

func luhn(digits string) bool {
	sum := 0
	for i := range len(digits) {
		d := int(digits[len(digits)-1-i]-'0') << (i % 2)
		sum += d/10 + d%10
	}
	return sum%10 == 0
}

// account finds a bank account that has no form of its own, by the words before it.
func account(n *number) (Match, bool) {
	const shortest, longest = 8, 20
	return Match{"bank-account", n.start(), n.end(), false}, n.topic == anAccount && n.digits() >= shortest && n.digits() <= longest && n.endsAt(n.count-1)
}

// iban reads an account number whose check digits are at text[at], and verifies it by ISO 7064.
func iban(text string, at int) (Match, bool) {
	start := at - len("DE")
	if start < 0 || wordStart(text, at) != start && !hasSuffix(text[:start], "iban") {
		return Match{}, false
	}
	// In lower case it could be a digest, unless it is called an IBAN.
	allowed := digit | upper
	if classes(text[start:at])&lower != 0 {
		if !hasSuffix(strings.TrimSuffix(strings.TrimRight(text[max(0, start-16):start], ` :="`), " is"), "iban") {
			return Match{}, false
		}
		allowed = alnum
	}
	account := make([]byte, 0, 34)
	for i := start; i < len(text) && len(account) < cap(account); i++ {
		switch {
		case is(text[i], allowed):
			account = append(account, toLower(text[i]))
		case len(account)%4 == 0 && strings.HasPrefix(text[i:], "\u00A0"):
			i++
			continue
		case len(account)%4 != 0 || text[i] != ' ' && text[i] != '-':
			return Match{}, false
		}
		if len(account) >= 15 && is(account[3], digit) && endsWord(text, i+1) && mod97(account) == 1 {
			return Match{"iban", start, i + 1, true}, true
		}
	}
	return Match{}, false
}

func mod97(account []byte) (rest int) {
	for i := range account {
		if c := account[(i+4)%len(account)]; is(c, digit) {
			rest = (rest*10 + int(c-'0')) % 97
		} else {
			rest = (rest*100 + int(c-'a') + 10) % 97
		}
	}
	return rest
}
