package secrets

import "strings"

// The fewest and the most digits of a phone number (E.164).
const minPhone, maxPhone = 7, 15

// phone finds a phone number at the start of the groups.
func phone(n *number) (Match, bool) {
	before := strings.TrimRight(n.text[max(0, n.start()-3):n.start()], " (")
	plus := strings.HasSuffix(before, "+")
	start := n.start()
	if plus {
		start = strings.LastIndexByte(n.text[:start], '+')
		plus = start == 0 || !is(n.text[start-1], digit) // and not a sum, or a time's zone
	}
	for last := n.count - 1; last >= 0; last-- {
		groups := n.groups[:last+1]
		digits := n.join(groups)
		if len(digits) < minPhone || len(digits) > maxPhone+len("00") || !n.endsAt(last) || isAmount(groups) && n.topic != aPhone && len(digits) < 11 {
			continue
		}
		whole, named := last == n.count-1, n.topic == aPhone || n.topic == aNumber && len(digits) >= 9
		if plus && isInternational(digits) && !isFraction(groups) ||
			n.topic != other && (whole || len(groups) > 2) && isNational(groups, digits, whole) ||
			named && whole && len(digits) <= maxPhone && !isFraction(groups) && !isAddress(groups) && !isEpoch(groups, digits) {
			return Match{"phone", start, groups[last].end, false}, true
		}
	}
	return Match{}, false
}

func isInternational(digits string) bool {
	if digits[0] == '1' || digits[0] == '7' {
		return len(digits) == 11
	}
	return digits[0] != '0' && len(digits) >= 9 && len(digits) <= maxPhone
}

// isNational reports whether the form alone is a phone number's in some large country.
func isNational(groups []group, digits string, whole bool) bool {
	size, first := len(digits), groups[0].size()
	switch {
	case len(groups) == 1: // mobiles in Russia, Britain and Germany, or a call abroad
		return size == 11 && (digits[:2] == "89" || digits[:2] == "79" || digits[:2] == "07") ||
			size >= 11 && size <= 12 && digits[:2] == "01" && digits[2] >= '5' && digits[2] <= '7' ||
			size >= 12 && size <= 15 && digits[:2] == "00" && digits[2] >= '3'
	case isAddress(groups), len(groups) > 2 && groups[1].mark == '/' && evenlyDivided(groups) && first > 3: // or a list
		return false
	case sized(groups, 3, 3, 4): // North America
		return digits[0] >= '2'
	case sized(groups, 1, 3, 3, 4) && digits[0] == '1', sized(groups, 1, 3, 3, 2, 2), sized(groups, 3, 3, 2, 2) && groups[3].mark == '-':
		return true
	case !whole:
		return false
	case strings.HasPrefix(digits, "00"):
		return size >= 11 && isInternational(digits[2:])
	case strings.HasPrefix(digits, "011") && first == 3 && size >= 13:
		return isInternational(digits[3:])
	case digits[0] == '0': // a trunk prefix. Pairs alone are as often a lottery's or a time's, unless they are France's five.
		return size >= 10 && size <= 12 && first >= 2 && first <= 5 && (first > 2 || groups[1].size() > 2 || sized(groups, 2, 2, 2, 2, 2) && evenlyDivided(groups))
	case size == 11 && first == 1 && (digits[0] == '8' || digits[0] == '7'): // Russia
		return groups[1].size() >= 3
	case sized(groups, 3, 2, 2, 2), sized(groups, 2, 3, 2, 2): // Spain
		return digits[0] >= '6'
	}
	return groups[1].mark == ')' && first >= 2 && first <= 4 && size >= 9 && size <= 11 && !sized(groups[:1], 4)
}

// isAmount reports whether the groups are thousands.
func isAmount(groups []group) bool {
	for _, g := range groups[1:] {
		if g.size() != 3 {
			return false
		}
	}
	return len(groups) > 1 && groups[0].size() < 3 && evenlyDivided(groups)
}

func isFraction(groups []group) bool {
	return len(groups) == 2 && groups[1].mark == '.' && groups[1].size() < 9
}

// isAddress reports whether the groups could be an IPv4 address or a version.
func isAddress(groups []group) bool {
	for _, g := range groups {
		if g.size() > 3 {
			return false
		}
	}
	return len(groups) == 4 && groups[1].mark == '.' && evenlyDivided(groups)
}

// isEpoch reports whether the digits could be a count of seconds or milliseconds since 1970.
func isEpoch(groups []group, digits string) bool {
	return len(groups) == 1 && digits[0] == '1' && (len(digits) == 10 || len(digits) == 13)
}
