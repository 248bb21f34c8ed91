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

// firstText returns the offset of the first word that may be text, of those in
// the line at an offset. It notes the short texts that it passes on the way.
func (m *Map) firstText(at int) (start int, found bool) {
	for start = at; start < at+line && start+word <= len(m.Data); start += word {
		w := le.Uint64(m.Data[start : start+word])
		wrong := faults(w)
		if wrong == 0 {
			return start, true
		}
		if uint32(wrong) == 0 {
			m.noteShortText(start)
		}
		if uint32(faults(w>>32)) == 0 {
			m.noteShortText(start + word/2)
		}
	}
	return 0, false
}

// noteShortText notes the first byte of the half of a word at an offset, if it may lie in [MinText] bytes of text.
func (m *Map) noteShortText(half int) {
	for at := max(half+word/2-MinText, 0); at <= half; at++ {
		if at+word > len(m.Data) || faults(le.Uint64(m.Data[at:at+word]))<<(8*(word-MinText)) == 0 {
			m.Text = append(m.Text, Span{half, half + 1})
			return
		}
	}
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
func mayBeText(w uint64) bool { return faults(w) == 0 }

// faults sets the high bit of each byte of w that cannot follow the earlier ones in a text.
func faults(w uint64) uint64 {
	lead := w & (w << 1) & high
	three := lead & (w << 2)
	continues, expected := w&high^lead, lead<<8|three<<16|three&(w<<3)<<24
	// Up to three bytes at its start may continue a character that began before them.
	early := continues &^ expected
	stray := early &^ ((early<<8 | 0x80) & 0x808080)
	low := w &^ high
	printable, fromTab, pastReturn := low+(0x80-' ')*each, low+(0x80-'\t')*each, low+(0x7f-'\r')*each
	return expected&^continues | stray | high&^(w|printable|fromTab&^pastReturn)
}
