package jsontree

import (
	"fmt"
	"math/bits"
	"unicode/utf8"
)

// unusual marks, by its high bit, the first of eight bytes of a string that needs a
// closer look: a quote, a backslash, a control character or one that is not ASCII.
func unusual(w uint64) uint64 {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	// A byte that is too small borrows, which sets its high bit and can only disturb later bytes.
	return (w | (w - ones*' ') | (w ^ ones*'"' - ones) | (w ^ ones*'\\' - ones)) & highs
}

func (p *Parser) string(i int) (end int, escaped bool) {
	s := p.text
	for i++; ; {
		for ; i+8 <= len(s); i += 8 {
			if found := unusual(eight(s[i : i+8])); found != 0 {
				i += bits.TrailingZeros64(found) / 8
				break
			}
		}
		switch c := p.at(i); {
		case c == '"':
			return i + 1, escaped
		case c == '\\':
			escaped, i = true, p.escape(i+1)
		case c < ' ':
			return p.fail(Invalid, i, "a string holds a line break or control character that is not escaped"), false
		case c < utf8.RuneSelf: // among the last few bytes of the text
			i++
		default:
			for i < len(s) && s[i] >= utf8.RuneSelf {
				r, size := utf8.DecodeRuneInString(s[i:])
				if r == utf8.RuneError && size == 1 {
					return p.fail(InvalidUTF8, i, "a string holds bytes of another encoding; save the file as UTF-8"), false
				}
				i += size
			}
		}
	}
}

func (p *Parser) escape(i int) int {
	switch p.at(i) {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return i + 1
	case 'u':
		for j := i + 1; j <= i+4; j++ {
			if c := p.at(j); !isDigit(c) && (c|0x20 < 'a' || c|0x20 > 'f') {
				return p.fail(Invalid, j, `\u needs four hexadecimal digits`)
			}
		}
		return i + 5
	}
	return p.fail(Invalid, i, "a string holds an unknown escape")
}

func (p *Parser) word(i int, word string) int {
	for j := range len(word) {
		if p.at(i+j) != word[j] {
			return p.fail(Invalid, i+j, "expected a value")
		}
	}
	return i + len(word)
}

func (p *Parser) number(start int) int {
	i := start
	if p.at(i) == '-' {
		i++
	}
	switch c := p.at(i); {
	case c == '0':
		i++
	case isDigit(c):
		i = p.digits(i)
	default:
		return p.fail(Invalid, i, "expected a value")
	}
	if p.at(i) == '.' {
		i = p.digits(i + 1)
	}
	if p.at(i)|0x20 == 'e' {
		if i++; p.at(i) == '+' || p.at(i) == '-' {
			i++
		}
		exponent := 0
		for end := p.digits(i); i < end && p.err == nil; i++ {
			if exponent = exponent*10 + int(p.text[i]-'0'); exponent > MaxExponent {
				return p.fail(PastLimit, start, fmt.Sprintf("a number has an exponent beyond %d", MaxExponent))
			}
		}
	}
	if p.err != nil {
		return len(p.text)
	}
	if i-start > MaxNumberLength {
		return p.fail(PastLimit, start, fmt.Sprintf("a number is longer than %d characters", MaxNumberLength))
	}
	return i
}

// digits skips one or more digits.
func (p *Parser) digits(i int) int {
	if !isDigit(p.at(i)) {
		return p.fail(Invalid, i, "a number lacks a digit")
	}
	for isDigit(p.at(i)) {
		i++
	}
	return i
}

func isDigit(c byte) bool { return c-'0' < 10 }
