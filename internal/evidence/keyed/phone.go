package keyed

import (
	"bytes"
	"encoding/binary"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

const (
	// A phone number has between so many digits, the zeros that dial it included.
	minDigits, maxDigits = 7, 18
	// safeDigits is how many it takes for a number not to turn up by chance.
	safeDigits = 9
	// hinted is ten to the power of how many last digits make the hint.
	hinted = 1e6
)

func isDigit(c byte) bool { return c-'0' < 10 }

func isSeparator(c byte) bool {
	return c == ' ' || c == '-' || c == '.' || c == '/' || c == '(' || c == ')'
}

// phone is a number's digits. international is empty where no country code is written.
type phone struct{ international, national string }

func parsePhone(text string) phone {
	digits := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, strings.Replace(text, "(0)", "", 1))
	if strings.Contains(text, "+") || strings.HasPrefix(digits, "00") {
		digits = strings.TrimPrefix(digits, "00")
		return phone{digits, strings.TrimLeft(digits[min(countryCode(digits), len(digits)):], "0")}
	}
	// Within their countries, North America dials 1 first and Russia 8; most others dial 0.
	if len(digits) == 11 && strings.IndexByte("178", digits[0]) >= 0 {
		digits = digits[1:]
	}
	return phone{national: strings.TrimLeft(digits, "0")}
}

// countryCode returns the length of the E.164 code with which digits starts.
func countryCode(digits string) int {
	const twoDigits = " 20 27 30 31 32 33 34 36 39 40 41 43 44 45 46 47 48 49 51 52 53 54 55 56 57 58 60 61 62 63 64 65 66 81 82 84 86 90 91 92 93 94 95 98 "
	switch {
	case len(digits) < 2 || digits[0] == '1' || digits[0] == '7':
		return 1
	case strings.Contains(twoDigits, " "+digits[:2]+" "):
		return 2
	}
	return 3
}

// Phone returns the needles of a folded text that is a phone number, and none for any other.
func (h *Hasher) Phone(text string) []Needle {
	var last uint64
	digits := 0
	for _, c := range []byte(text) {
		if isDigit(c) {
			last, digits = (last*10+uint64(c-'0'))%hinted, digits+1
		} else if !isSeparator(c) && (c != '+' || digits > 0) {
			return nil
		}
	}
	if digits < minDigits || digits > maxDigits {
		return nil
	}
	needle := func(form Form, digits string) Needle {
		return Needle{Form: form, Size: len(digits), Hint: h.key.hint(last), Digest: h.digest(form, []byte(digits))}
	}
	p := parsePhone(text)
	if p.international == "" {
		return []Needle{needle(Local, p.national)}
	}
	return []Needle{needle(Phone, p.international), needle(National, p.national)}
}

// findPhones visits the phone numbers, however their digits are grouped.
func (f *Finder) findPhones(in survey.Map, visit func(Match)) {
	data, end := in.Data, 0
	for _, span := range in.Rest {
		part := data[:span.End]
		for at := nextDigits(part, max(span.Start, end)); at < len(part); at = nextDigits(part, max(at+8, end)) {
			start := at
			for start > end && (isDigit(data[start-1]) || isSeparator(data[start-1])) {
				start--
			}
			for end = start; end < min(at+8, len(data)); {
				end = f.readNumber(data, end, visit)
			}
		}
	}
}

// nextDigits returns the offset of the next word with three digits, as any number has in one of the words that it touches.
// The last few bytes count as such a word.
// In its caller, the loop would lose its registers.
//
//go:noinline
func nextDigits(data []byte, at int) int {
	const each = 0x0101010101010101
	for ; at <= len(data)-8; at += 8 {
		offsets := binary.LittleEndian.Uint64(data[at:at+8]) ^ '0'*each
		if digits := ^(offsets&(0x7f*each) + (0x80-10)*each | offsets) >> 7 & each; digits*each >= 3<<56 {
			break
		}
	}
	return at
}

// readNumber tries each group of digits in the run that starts at start as the end of a phone number. It returns the run's end.
func (f *Finder) readNumber(data []byte, start int, visit func(Match)) (end int) {
	if !isDigit(data[start]) {
		return start + 1
	}
	var last uint64
	digits, gap := 0, 0
	for end = start; end < len(data) && gap <= 3; end++ {
		if c := data[end]; isSeparator(c) {
			gap++
			continue
		} else if !isDigit(c) {
			break
		}
		last, digits, gap = (last*10+uint64(data[end]-'0'))%hinted, digits+1, 0
		if digits >= minDigits && (end+1 == len(data) || !isDigit(data[end+1])) {
			if f.x.phones.of(f.key.hint(last)) != nil {
				f.tryPhones(data, start, end+1, visit)
			}
		}
	}
	return end
}

// tryPhones tries the numbers that end at end, and begin with any group of the run that begins at start.
func (f *Finder) tryPhones(data []byte, start, end int, visit func(Match)) {
	plus := start > 0 && data[start-1] == '+'
	for at, digits := end-1, 0; at >= start && digits < maxDigits; at-- {
		if !isDigit(data[at]) {
			continue
		}
		// Behind a country code, a group is no start.
		if digits++; digits < minDigits || at > start && (plus || isDigit(data[at-1])) {
			continue
		}
		from := at
		if plus {
			from--
		}
		if number, found := f.phoneNumber(string(data[from:end])); found && !isOtherNumber(data, from, end, digits) {
			visit(Match{number, from, end - from, Exact})
			return
		}
	}
}

func (f *Finder) phoneNumber(text string) (number int32, found bool) {
	try := func(form Form, digits string) {
		if !found {
			number, found = f.x.numbers[f.digest(form, []byte(digits))]
		}
	}
	p := parsePhone(text)
	if try(Local, p.national); p.international != "" {
		try(Phone, p.international)
		return number, found
	}
	// The country code may be there without its plus sign.
	try(National, p.national)
	try(Phone, parsePhone("+"+text).international)
	try(Local, parsePhone("+"+text).national)
	return number, found
}

// isOtherNumber reports whether some digits are a decimal fraction or, being few, a part of something longer.
func isOtherNumber(data []byte, at, end, digits int) bool {
	joined := func(i, step int, joins func(byte) bool) bool {
		return i+step >= 0 && i+step < len(data) && joins(data[i]) && isDigit(data[i+step])
	}
	isDot := func(c byte) bool { return c == '.' }
	if bytes.Count(data[at:end], []byte(".")) == 1 && data[at] != '+' || joined(at-1, -1, isDot) || joined(end, 1, isDot) {
		return true
	}
	isDash := func(c byte) bool { return c == '-' || c == '/' }
	return digits < safeDigits && (joined(at-1, -1, isDash) || joined(end, 1, isDash) || fit(Name, data, at, end) != Exact)
}
