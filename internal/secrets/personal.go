package secrets

import "strings"

// Personal returns the personal data in text that has a form of its own: e-mail
// addresses, phone numbers, payment cards, IBANs, and US and Russian insurance
// numbers. It cannot see names or postal addresses. A phone or card number is
// a guess, since other numbers can have its form.
func Personal(text string) []Match {
	var found []Match
	for i := nextCandidate(text, 0); i < len(text); {
		var m Match
		if text[i] == '@' {
			m = email(text, i)
		} else if m = number(text, i); m.Rule == "" {
			m.End = span(text, m.End, alnum) // no number starts inside a word
		}
		if m.Rule != "" {
			found = append(found, m)
		}
		i = nextCandidate(text, max(i+1, m.End))
	}
	return merge(found)
}

// nextCandidate returns where the next digit or @ is.
func nextCandidate(text string, i int) int {
	for i < len(text) && text[i]-'0' >= 10 && text[i] != '@' {
		i++
	}
	return i
}

func email(text string, at int) Match {
	start, end := at, at+1
	for start > 0 && (is(text[start-1], alnum) || strings.IndexByte("._+-", text[start-1]) >= 0) {
		start--
	}
	for end < len(text) && (is(text[end], alnum) || text[end] == '.' || text[end] == '-') {
		end++
	}
	domain := strings.TrimRight(text[at+1:end], ".-")
	dot := strings.LastIndexByte(domain, '.')
	top := domain[dot+1:]
	if start == at || dot < 1 || len(top) < 2 || classes(top)&(digit|joiner) != 0 ||
		text[start:at] == "git" || hasSuffix(domain, ".png", ".jpg", ".svg", ".webp") {
		return Match{}
	}
	// In a URL, what stands before the host is a login and no address.
	before := text[max(0, start-256):start]
	if slash := strings.LastIndexAny(before, "/ \t\n"); slash >= 0 && strings.HasSuffix(before[:slash+1], "://") {
		return Match{}
	}
	return Match{"email", start, at + 1 + len(domain), true}
}

// number reads the digits that start at text[at], with their separators. The
// match has no rule if they are no personal data, and still says where they end.
func number(text string, at int) Match {
	if at >= 2 && is(text[at-1], upper) && is(text[at-2], upper) && (at == 2 || !is(text[at-3], alnum)) {
		if end, ok := iban(text, at-2); ok {
			return Match{"iban", at - 2, end, true}
		}
	}
	end := at
	for i := at; i < len(text) && i-end < 3; i++ {
		if is(text[i], digit) {
			end = i + 1
		} else if strings.IndexByte(" -()", text[i]) < 0 {
			break
		}
	}
	m := Match{Start: at, End: end}
	if end-at < 10 || end-at > 24 || glued(text, at, end) {
		return m
	}
	digits := strings.Map(func(r rune) rune {
		if r < '0' {
			return -1
		}
		return r
	}, text[at:end])
	switch form := text[at:end]; {
	case at > 0 && text[at-1] == '+' && len(digits) >= 10 && len(digits) <= 15:
		m.Rule, m.Start = "phone", at-1
	case hasForm(form, "999-99-9999") && form[0] != '9' && form[:3] != "000":
		m.Rule, m.Certain = "us-ssn", true
	case hasForm(form, "999-999-999 99"):
		m.Rule, m.Certain = "ru-snils", true
	case hasForm(form, "999-999-9999", "999) 999-9999", "9 (999) 999-99-99", "9 999 999-99-99", "9-999-999-99-99"):
		m.Rule = "phone"
	case card(digits):
		m.Rule = "payment-card"
	}
	return m
}

// glued reports whether text[start:end] is part of a longer id or a fraction.
func glued(text string, start, end int) bool {
	return start > 0 && (is(text[start-1], letter) || strings.IndexByte("_-./", text[start-1]) >= 0) ||
		end < len(text) && (is(text[end], letter) || text[end] == '_' || text[end] == '-')
}

// hasForm compares s with forms in which 9 stands for any digit.
func hasForm(s string, forms ...string) bool {
next:
	for _, form := range forms {
		if len(form) != len(s) {
			continue
		}
		for i := range len(s) {
			if form[i] != s[i] && (form[i] != '9' || !is(s[i], digit)) {
				continue next
			}
		}
		return true
	}
	return false
}

// card reports whether the digits have a card's length, issuer and Luhn check digit.
func card(digits string) bool {
	if n := len(digits); n != 15 && n != 16 || digits[0] < '2' || digits[0] > '6' {
		return false
	}
	sum := 0
	for i := range len(digits) {
		d := int(digits[len(digits)-1-i]-'0') << (i % 2)
		sum += d/10 + d%10
	}
	return sum%10 == 0
}

// iban reads an account number at text[start], and verifies it by ISO 7064.
func iban(text string, start int) (end int, ok bool) {
	account := make([]byte, 0, 34)
	for i := start; i < len(text) && len(account) < cap(account); i++ {
		if is(text[i], digit|upper) {
			account = append(account, text[i])
		} else if text[i] != ' ' || len(account)%4 != 0 {
			break
		}
		if len(account) >= 15 && endsWord(text, i+1) && mod97(account) == 1 {
			return i + 1, true
		}
	}
	return 0, false
}

func mod97(account []byte) (rest int) {
	for i := range account {
		if c := account[(i+4)%len(account)]; is(c, digit) {
			rest = (rest*10 + int(c-'0')) % 97
		} else {
			rest = (rest*100 + int(c-'A') + 10) % 97
		}
	}
	return rest
}
