package codec

import (
	"encoding/binary"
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
