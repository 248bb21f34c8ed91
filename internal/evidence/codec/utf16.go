package codec

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

var (
	utf16LE = Text{Name: "UTF-16LE", Spell: func(text string) []byte { return spellUTF16(text, le) }}
	utf16BE = Text{Name: "UTF-16BE", Spell: func(text string) []byte { return spellUTF16(text, binary.BigEndian) }}
)

func spellUTF16(text string, order binary.AppendByteOrder) []byte {
	data := make([]byte, 0, 2*len(text))
	var room [2]uint16
	for _, letter := range text {
		for _, unit := range utf16.AppendRune(room[:0], letter) {
			data = order.AppendUint16(data, unit)
		}
	}
	return data
}

// DecodeUTF16 decodes into r each stretch of data that looks like UTF-16, and then calls visit. It is for a search
// that cannot spell its texts. A stretch is known by four letters in a row of an alphabet, so Chinese alone is not.
func DecodeUTF16(data []byte, r *Region, visit func()) {
	// done has, for high bytes at odd and at even offsets, where the last stretch ended.
	var done [2]int
	decode := func(p, odd int) {
		// The same bytes can be either order, one byte apart.
		if floor := done[odd]; p >= floor {
			done[odd] = max(r.decodeAround(data, floor, p+odd, le, visit), r.decodeAround(data, floor, p+1-odd, be, visit)) - 2
		}
	}
	for p := 0; p+8 <= len(data); p += 8 {
		word := le.Uint64(data[p : p+8])
		if isAlphabetic(word) {
			decode(p, 0)
		}
		if isAlphabetic(bits.ReverseBytes64(word)) {
			decode(p, 1)
		}
	}
}

// isAlphabetic reports whether four little-endian units are all printable, and of the scripts that come before the symbols.
func isAlphabetic(units uint64) bool {
	const each = 0x0001_0001_0001_0001
	return units&(0xe000*each) == 0 && (units+(0x2000-' ')*each)&(0x2000*each) == 0x2000*each && units&(0xff*each) != 0
}

// decodeAround decodes the stretch of text that has the unit at p, but none before floor, and returns its end.
func (r *Region) decodeAround(data []byte, floor, p int, order binary.ByteOrder, visit func()) (end int) {
	isText := func(at int) bool {
		unit := order.Uint16(data[at:])
		return unit >= ' ' && (unit < 0xe000 || unit >= 0xf900) || unit >= '\t' && unit <= '\r'
	}
	for p-2 >= floor && isText(p-2) {
		p -= 2
	}
	r.reset(6)
	r.anchor(p)
	for p+2 <= len(data) && isText(p) {
		letter := rune(order.Uint16(data[p:]))
		if p += 2; utf16.IsSurrogate(letter) && p+2 <= len(data) {
			if pair := utf16.DecodeRune(letter, rune(order.Uint16(data[p:]))); pair != utf8.RuneError {
				letter, p = pair, p+2
			}
		}
		if r.Text = utf8.AppendRune(r.Text, letter); letter >= utf8.RuneSelf {
			r.anchor(p)
		}
	}
	r.flush(visit)
	return p
}

// utf16Escapes turns the UTF-16 around backslashes into UTF-8, in which the escapes are then undone.
var utf16Escapes = Text{Name: "JSON-escaped UTF-16", Undo: func(data []byte, r *Region, visit func()) {
	const around = 4 * margin
	r.reset(6)
	start, end := 0, 0
	// The same bytes can be either order, one byte apart.
	flush := func() {
		for shift, order := range []binary.ByteOrder{le, be} {
			units := make([]uint16, 0, (end-start)/2)
			from := start + shift
			for at := from; at+2 <= end; at += 2 {
				units = append(units, order.Uint16(data[at:]))
			}
			r.anchor(from)
			r.Text = append(r.Text, string(utf16.Decode(units))...)
			r.flush(visit)
		}
	}
	for at := range occurrences(data, len(data)-2, "\\\x00") {
		if strings.IndexByte(`u"\/bfnrt`, data[at+2]) < 0 || at+3 < len(data) && data[at+3] != 0 {
			continue
		}
		if at-around > end || end == 0 || (at-start)%2 != 0 {
			flush()
			start = max(at-around, at%2)
		}
		end = min(at+around, len(data))
	}
	if end > 0 {
		flush()
	}
}}
