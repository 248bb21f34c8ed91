package codec

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

var (
	utf16LE = Text{Name: "UTF-16LE", Spell: func(text string) []byte { return spellUTF16(text, le) }}
	utf16BE = Text{Name: "UTF-16BE", Spell: func(text string) []byte { return spellUTF16(text, binary.BigEndian) }}
)

func spellUTF16(text string, order binary.ByteOrder) []byte {
	data, _ := binary.Append(nil, order, utf16.Encode([]rune(text))) // a slice of numbers cannot fail
	return data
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
