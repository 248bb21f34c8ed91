package codec

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// UTF16 is the name of text in either byte order, once it is decoded.
const UTF16 = "UTF-16"

// Text in an alphabet is known by its look, and decoded. Chinese and the like look like any bytes, and so are spelled.
var (
	utf16Text = Text{Name: UTF16, Undo: decodeUTF16}
	utf16LE   = Text{Name: UTF16, Spell: func(text string) []byte { return spellIdeographs(text, le) }}
	utf16BE   = Text{Name: UTF16, Spell: func(text string) []byte { return spellIdeographs(text, be) }}
)

// spellIdeographs returns nil for a text that is nearly all in an alphabet.
func spellIdeographs(text string, order binary.AppendByteOrder) []byte {
	letters, others := 0, 0
	for _, letter := range text {
		if letters++; letter >= 0x2000 {
			others++
		}
	}
	if others <= letters/8 {
		return nil
	}
	return spellUTF16(text, order)
}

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

// decodeUTF16 knows a stretch by four letters in a row of an alphabet. Of any five, four start at an even offset.
func decodeUTF16(in survey.Map, r *Region, visit func()) {
	data := in.Data
	// done has, for each order and for units at even and at odd offsets, where the last stretch ended.
	var done [2][2]int
	decode := func(p, odd int) {
		// The same bytes can be either order, one byte apart.
		for i, order := range [...]binary.ByteOrder{le, be} {
			if floor := &done[i][odd^i]; p+(odd^i) >= *floor {
				*floor = r.decodeAround(data, *floor, p+(odd^i), order, visit)
			}
		}
	}
	for _, span := range in.Binary {
		for p := nextUnits(data[:span.End], span.Start); p < span.End; p = nextUnits(data[:span.End], p+2) {
			word := le.Uint64(data[p:])
			if isAlphabetic(word) {
				decode(p, 0)
			}
			if isAlphabetic(bits.ReverseBytes64(word)) {
				decode(p, 1)
			}
		}
	}
}

// nextUnits returns the offset of the next word in which every other byte is low enough for an alphabet.
func nextUnits(data []byte, p int) int {
	const highBytes = 0xe000_e000_e000_e000
	for ; p+8 <= len(data); p += 2 {
		word := le.Uint64(data[p : p+8])
		if half := word >> 32; half&highBytes != 0 && half&(highBytes>>8) != 0 {
			p += 4 // the next two words have that half too
		} else if word&highBytes == 0 || word&(highBytes>>8) == 0 {
			return p
		}
	}
	return len(data)
}

// isAlphabetic reports whether four little-endian units are all printable and of the scripts that come before the symbols,
// and either of one script or with Latin-1 among them.
func isAlphabetic(units uint64) bool {
	const each = 0x0001_0001_0001_0001
	high := units >> 8 & (0xff * each)
	return units&(0xe000*each) == 0 && (units+(0x2000-' ')*each)&(0x2000*each) == 0x2000*each && units&(0xff*each) != 0 &&
		((high-each)&(0x8000*each) != 0 || high == high&0xff*each)
}

// decodeAround decodes the stretch of text that has the unit at p, but none before floor, and returns its end.
func (r *Region) decodeAround(data []byte, floor, p int, order binary.ByteOrder, visit func()) (end int) {
	isText := func(at int) bool {
		unit := order.Uint16(data[at:])
		return unit >= ' ' && (unit < 0xe000 || unit >= 0xf900) && !isASCII(data[at:]) || unit >= '\t' && unit <= '\r'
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

// isASCII reports whether b starts with plain text, any two bytes of which would pass for an ideograph.
func isASCII(b []byte) bool {
	const convincing = 16
	if len(b) < convincing {
		return false
	}
	first, second := le.Uint64(b), le.Uint64(b[8:])
	return (first|(first-' '*each)|second|(second-' '*each))&(0x80*each) == 0
}
