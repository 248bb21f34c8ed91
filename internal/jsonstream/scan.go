package jsonstream

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// valueEnd returns the length of the value that b starts with, or -1 if b ends
// first. It only matches brackets and quotes; the parser judges the rest.
func valueEnd(b []byte) int {
	if len(b) > 0 && b[0] != '{' && b[0] != '[' && b[0] != '"' {
		return bytes.IndexAny(b, ",:]} \t\r\n")
	}
	depth := 0
	for i := 0; i < len(b); i++ {
		switch b[i] {
		case '"':
			i = stringEnd(b, i)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
		if depth == 0 && i < len(b) {
			return i + 1
		}
	}
	return -1
}

// stringEnd returns the index of the quote that closes the one at i, or at least len(b).
func stringEnd(b []byte, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for i++; i < len(b); i++ {
		// Skip, eight bytes at a time, to the next quote or backslash.
		for ; i+8 < len(b); i += 8 {
			w := binary.LittleEndian.Uint64(b[i:])
			if found := ((w ^ ones*'"' - ones) | (w ^ ones*'\\' - ones)) &^ w & highs; found != 0 {
				i += bits.TrailingZeros64(found) / 8
				break
			}
		}
		if b[i] == '"' {
			break
		}
		if b[i] == '\\' {
			i++
		}
	}
	return i
}

// hasJoint reports whether b has "}{". It is bytes.Contains, which is slow where a brace is common.
func hasJoint(b []byte) bool {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	var found uint64
	for ; len(b) > 16; b = b[16:] {
		x := (binary.LittleEndian.Uint64(b) ^ ones*'}') | (binary.LittleEndian.Uint64(b[1:]) ^ ones*'{')
		y := (binary.LittleEndian.Uint64(b[8:]) ^ ones*'}') | (binary.LittleEndian.Uint64(b[9:]) ^ ones*'{')
		found |= (x-ones)&^x | (y-ones)&^y
	}
	return found&highs != 0 || bytes.Contains(b, []byte("}{"))
}
