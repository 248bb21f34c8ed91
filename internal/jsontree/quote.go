package jsontree

import "strings"

// AppendString appends s in quotes, with only the escapes that JSON requires, as RFC 8785
// spells them. Unlike encoding/json it keeps bytes that are not UTF-8, for the parser to report.
func AppendString(text []byte, s string) []byte {
	const digits = "0123456789abcdef"
	text = append(text, '"')
	start := 0
	for i := 0; i < len(s); i++ {
		for i+8 < len(s) && unusual(eight(s[i:])) == 0 {
			i += 8
		}
		b := s[i]
		if b >= ' ' && b != '"' && b != '\\' {
			continue
		}
		text, start = append(text, s[start:i]...), i+1
		if short := strings.IndexByte("\"\\\b\f\n\r\t", b); short >= 0 {
			text = append(text, '\\', `"\bfnrt`[short])
		} else {
			text = append(text, '\\', 'u', '0', '0', digits[b>>4], digits[b&0xF])
		}
	}
	return append(append(text, s[start:]...), '"')
}
