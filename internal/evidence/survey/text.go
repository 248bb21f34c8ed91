package survey

import (
	"encoding/binary"
	"unicode/utf8"
)

// IsText reports whether r, which was decoded from size bytes of UTF-8, is a character of a text.
func IsText(r rune, size int) bool {
	return r >= ' ' && (r != utf8.RuneError || size > 1) || '\t' <= r && r <= '\r'
}

// AllText reports whether data has no other character.
func AllText(data []byte) bool {
	for at := 0; at < len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if at += size; !IsText(r, size) {
			return false
		}
	}
	return true
}

const (
	each = 0x0101010101010101
	high = 0x80 * each
)

var le = binary.LittleEndian

// firstText returns the offset of the first word that may be text, of those that start in the line at an offset.
// One that starts half way between two others counts only if the second of them is no text.
func firstText(data []byte, at int) (start int, found bool) {
	is := func(at int) bool { return at+word <= len(data) && mayBeText(le.Uint64(data[at:at+word])) }
	for start = at; start < at+line; start += word / 2 {
		if is(start) && (start%word == 0 || !is(start+word/2)) {
			return start, true
		}
	}
	return 0, false
}

// afterText returns the end of the words that may be text.
func afterText(data []byte, at int) int {
	for ; at+line <= len(data); at += line {
		l := (*[line]byte)(data[at : at+line])
		a, b, c, d := le.Uint64(l[:]), le.Uint64(l[8:]), le.Uint64(l[16:]), le.Uint64(l[24:])
		printable := (a|b|c|d|(a-' '*each)|(b-' '*each)|(c-' '*each)|(d-' '*each))&high == 0
		if !printable && (!mayBeText(a) || !mayBeText(b) || !mayBeText(c) || !mayBeText(d)) {
			break
		}
	}
	for at+word <= len(data) && mayBeText(le.Uint64(data[at:at+word])) {
		at += word
	}
	return at
}

// mayBeText reports whether eight bytes may be cut from a text in UTF-8.
func mayBeText(w uint64) bool {
	lead := w & (w << 1) & high
	three := lead & (w << 2)
	continues, expected := w&high^lead, lead<<8|three<<16|three&(w<<3)<<24
	// Up to three bytes at its start may continue a character that began before them.
	if early := continues &^ expected; expected&^continues|early>>24|early>>8&^early != 0 {
		return false
	}
	low := w &^ high
	printable, fromTab, pastReturn := low+(0x80-' ')*each, low+(0x80-'\t')*each, low+(0x7f-'\r')*each
	return (w|printable|fromTab&^pastReturn)&high == high
}
