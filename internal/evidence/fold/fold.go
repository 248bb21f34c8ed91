// Package fold gives a text one spelling, whatever its letter case, white space
// and Unicode normalisation: NFKC in lower case, with single spaces.
package fold

import (
	"encoding/binary"
	"math/bits"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// Text returns the folded spelling of text, without space at its ends.
func Text(text string) string {
	var b Buffer
	var folded []byte
	data, copied := []byte(text), 0
	b.Changes(survey.Whole(data), 0, func() {
		folded, copied = append(append(folded, data[copied:b.source.Start]...), b.Text...), b.source.End
	})
	if folded == nil {
		folded = data[:0]
	}
	return strings.Trim(string(LowerASCII(append(folded, data[copied:]...))), " ")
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

// Buffer holds an excerpt of a file, folded but for the case of ASCII letters,
// which every search ignores. It serves one goroutine.
type Buffer struct {
	Text []byte
	// source is where Text lies in the file, and changed the part of Text from its first change to its last.
	source, changed survey.Span
	// anchors pairs positions in Text with their offsets in the file.
	anchors  [][2]int
	clusters map[string]string
}

// Changes visits all that folding changes, in excerpts that go on for reach bytes on each side, or to the end of the text.
// Between binary data, a text of under [survey.MinText] bytes may be passed over.
func (b *Buffer) Changes(in survey.Map, reach int, visit func()) {
	end := b.fold(in.Data, 0, reach, visit)
	for _, span := range in.Text {
		for at := max(span.Start, end+1); at < span.End; at = max(at, end) + 1 {
			end = b.fold(in.Data, stretchStart(in.Data, end, at), reach, visit)
		}
	}
}

// NearChange reports whether some bytes of the text are within a few of the part that has changed.
// Others are as well judged in the file, where nothing around them is cut off.
func (b *Buffer) NearChange(at, size int) bool {
	const few = 16
	return at <= b.changed.End+few && at+size >= b.changed.Start-few
}

// stretchStart returns where the text that leads up to an offset starts. It goes back no further than floor.
func stretchStart(data []byte, floor, at int) int {
	start := at
	for start > floor && !utf8.RuneStart(data[start]) && at-start < utf8.UTFMax-1 {
		start--
	}
	for start > floor {
		r, size := utf8.DecodeLastRune(data[floor:start])
		if !survey.IsText(r, size) {
			break
		}
		start -= size
	}
	return start
}

// Offset returns where a position in the text lies in the file.
func (b *Buffer) Offset(at int) int {
	anchor := b.anchors[sort.Search(len(b.anchors), func(i int) bool { return b.anchors[i][0] > at })-1]
	return anchor[1] + at - anchor[0]
}

// fold visits the excerpts of the text that starts at start, and returns its end.
func (b *Buffer) fold(data []byte, start, reach int, visit func()) (end int) {
	copied, at := start, start
	flush := func(limit int) {
		if len(b.anchors) > 0 {
			b.source.End = copied + min(reach, limit-copied)
			b.Text = append(b.Text, data[copied:b.source.End]...)
			visit()
			b.anchors = b.anchors[:0]
		}
	}
	for at = skipStable(data, at); at < len(data); at = skipStable(data, at) {
		r, size := utf8.DecodeRune(data[at:])
		if !survey.IsText(r, size) {
			break
		}
		from, to, folded := b.piece(data, copied, at, r, size)
		if at = to; folded == string(data[from:to]) {
			continue
		}
		if (from-copied)/2 > reach {
			flush(from)
		}
		if len(b.anchors) == 0 {
			copied = max(copied, from-reach)
			b.Text, b.anchors = b.Text[:0], append(b.anchors, [2]int{0, copied})
			b.source.Start, b.changed.Start = copied, from-copied
		}
		b.Text, copied = append(append(b.Text, data[copied:from]...), folded...), to
		if b.changed.End = len(b.Text); len(folded) != to-from {
			b.anchors = append(b.anchors, [2]int{len(b.Text), to})
		}
	}
	flush(at)
	return at
}

// piece returns the bounds and the folded spelling of what r belongs to: a run
// of white space, or a letter with its accents. It reaches back no further than floor.
func (b *Buffer) piece(data []byte, floor, at int, r rune, size int) (from, to int, folded string) {
	first := characterOf(r)
	from, to = at, at+size
	if before, size := utf8.DecodeLastRune(data[floor:at]); first.class == space && before == ' ' || first.class == accent && before > ' ' && before != 0x7f {
		from -= size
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

// skipStable returns the offset of the next character that folding may change, or that is no text.
func skipStable(data []byte, at int) int {
	for {
		start := skipPlain(data, at)
		for at = start; at < len(data) && data[at] >= utf8.RuneSelf; {
			r, size := utf8.DecodeRune(data[at:])
			if size == 1 || characterOf(r).class != stable {
				return at
			}
			at += size
		}
		if at == start {
			return at
		}
	}
}

// skipPlain is skipStable for ASCII alone.
func skipPlain(data []byte, at int) int {
	const each = 0x0101010101010101
	for rest := data[at:]; len(rest) > 8; rest, at = rest[8:], at+8 {
		// Of two printable bytes, only two spaces have no bit set but that of a space.
		word, next := binary.LittleEndian.Uint64(rest), binary.LittleEndian.Uint64(rest[1:])
		if odd := (word | (word - ' '*each) | ((word|next)-'!'*each)&^next) & (0x80 * each); odd != 0 {
			return at + bits.TrailingZeros64(odd)/8
		}
	}
	for at < len(data) && data[at]-' ' < 0x80-' ' && (data[at] != ' ' || at+1 == len(data) || data[at+1] != ' ') {
		at++
	}
	return at
}
