// Package fold gives a text one spelling, whatever its letter case, white space
// and Unicode normalisation: NFKC in lower case, with single spaces.
package fold

import (
	"encoding/binary"
	"math/bits"
	"sort"
	"strings"
	"unicode/utf8"
)

// Text returns the folded spelling of text, without space at its ends.
func Text(text string) string {
	var b Buffer
	var folded []byte
	for data, at := []byte(text), 0; at < len(data); at++ {
		end := b.fold(data, at)
		if len(b.anchors) > 0 {
			folded = append(folded, b.Text...)
		} else {
			folded = append(folded, data[at:end]...)
		}
		if at = end; at < len(data) {
			folded = append(folded, data[at]) // no text, and kept as it is
		}
	}
	return strings.Trim(string(LowerASCII(folded)), " ")
}

// LowerASCII changes the ASCII letters of data to lower case, in place.
func LowerASCII(data []byte) []byte {
	for i, c := range data {
		if c-'A' < 26 {
			data[i] = c | 0x20
		}
	}
	return data
}

// Buffer holds a stretch of a file, folded but for the case of ASCII letters,
// which every search ignores. It serves one goroutine.
type Buffer struct {
	Text []byte
	// anchors pairs positions in Text with their offsets in the file.
	anchors  [][2]int
	clusters map[string]string
}

// Stretches folds each stretch of text in data into b, and calls visit if that
// changed it. Between binary data, one of under 15 bytes may be passed over.
func (b *Buffer) Stretches(data []byte, visit func()) {
	for at, end := 0, 0; at < len(data); {
		start := at
		for start > end && !utf8.RuneStart(data[start]) && at-start < utf8.UTFMax-1 {
			start--
		}
		for start > end {
			r, size := utf8.DecodeLastRune(data[end:start])
			if !isText(r, size) {
				break
			}
			start -= size
		}
		if end = b.fold(data, start); len(b.anchors) > 0 {
			visit()
		}
		at = nextText(data, max(end, at+1))
	}
}

// Offset returns where a position in the text lies in the file.
func (b *Buffer) Offset(at int) int {
	anchor := b.anchors[sort.Search(len(b.anchors), func(i int) bool { return b.anchors[i][0] > at })-1]
	return anchor[1] + at - anchor[0]
}

// fold folds the text that starts at start, and returns its end. If that changes nothing, it leaves no anchor.
func (b *Buffer) fold(data []byte, start int) (end int) {
	b.Text, b.anchors = b.Text[:0], b.anchors[:0]
	copied, at := start, start
	for at = skipPlain(data, at); at < len(data); at = skipPlain(data, at) {
		r, size := utf8.DecodeRune(data[at:])
		if !isText(r, size) {
			break
		}
		from, to, folded := b.piece(data, copied, at, r, size)
		if at = to; folded == string(data[from:to]) {
			continue
		}
		if len(b.anchors) == 0 {
			b.anchors = append(b.anchors, [2]int{0, start})
		}
		b.Text, copied = append(append(b.Text, data[copied:from]...), folded...), to
		if len(folded) != to-from {
			b.anchors = append(b.anchors, [2]int{len(b.Text), to})
		}
	}
	if len(b.anchors) > 0 {
		b.Text = append(b.Text, data[copied:at]...)
	}
	return at
}

// piece returns the bounds and the folded spelling of what r belongs to: a run
// of white space, or a letter with its accents. It reaches back no further than floor.
func (b *Buffer) piece(data []byte, floor, at int, r rune, size int) (from, to int, folded string) {
	first := characterOf(r)
	from, to = at, at+size
	if at > floor && (first.class == space && data[at-1] == ' ' || first.class == accent && data[at-1]-'!' <= '~'-'!') {
		from--
	}
	for to < len(data) {
		r, size := utf8.DecodeRune(data[to:])
		if next := characterOf(r).class; first.class == space && next != space || first.class != space && next != accent {
			break
		}
		to += size
	}
	switch {
	case first.class == space && from > 0 && data[from-1] == '-' && (data[from] == '\n' || data[from] == '\r'):
		return from, to, "" // a line that was wrapped at a hyphen
	case first.class == space, to-from == size:
		return from, to, first.folded
	}
	return from, to, b.cluster(data[from:to])
}

func (b *Buffer) cluster(text []byte) string {
	const remembered = 1 << 12
	folded, known := b.clusters[string(text)]
	if !known {
		if b.clusters == nil || len(b.clusters) == remembered {
			b.clusters = map[string]string{}
		}
		folded = spell(string(text))
		b.clusters[string(text)] = folded
	}
	return folded
}

func isText(r rune, size int) bool {
	return r >= ' ' && (r != utf8.RuneError || size > 1) || '\t' <= r && r <= '\r'
}

const (
	each = 0x0101010101010101
	high = 0x80 * each
)

// below sets the high bit of each byte of word that is under n.
func below(word, n uint64) uint64 { return ^(word&^high + (0x80-n)*each | word) & high }

// skipPlain returns the offset of the next byte that folding may change, or that is no text.
func skipPlain(data []byte, at int) int {
	for ; at+9 <= len(data); at += 8 {
		word, next := binary.LittleEndian.Uint64(data[at:]), binary.LittleEndian.Uint64(data[at+1:])
		twoSpaces := below((word^' '*each)|(next^' '*each), 1)
		if odd := word&high | below(word, ' ') | twoSpaces; odd != 0 {
			return at + bits.TrailingZeros64(odd)/8
		}
	}
	for at < len(data) && data[at]-' ' < 0x80-' ' && (data[at] != ' ' || at+1 == len(data) || data[at+1] != ' ') {
		at++
	}
	return at
}

// nextText returns the offset of the next eight bytes that may all be text, or the end of data.
func nextText(data []byte, at int) int {
	for ; at+8 <= len(data); at += 8 {
		word := binary.LittleEndian.Uint64(data[at : at+8])
		lead := word & (word << 1) & high
		three := lead & (word << 2)
		continues, expected := word&high&^lead, lead<<8|three<<16|three&(word<<3)<<24
		// The first three bytes may continue a character that began before them.
		if expected&^continues|continues&^expected>>24 != 0 {
			continue
		}
		if control := below(word, ' ') &^ (below(word, '\r'+1) &^ below(word, '\t')); control == 0 {
			return at
		}
	}
	return len(data)
}
