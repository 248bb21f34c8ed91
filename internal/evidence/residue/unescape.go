package residue

import (
	"bytes"
	"encoding/hex"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// unescaper shows the parts of a file that have JSON escapes with those undone.
type unescaper struct {
	text []byte
	// anchors pairs a position in text with its offset in the file, after each escape.
	anchors [][2]int
}

// regions hands visit each stretch of data that has escapes, decoded, with a window's worth of what surrounds it.
func (u *unescaper) regions(data []byte, visit func(text []byte)) {
	copied := 0
	flush := func() {
		if len(u.anchors) > 0 {
			visit(append(u.text, data[copied:min(copied+wide, len(data))]...))
		}
		u.text, u.anchors = u.text[:0], u.anchors[:0]
	}
	for at := 0; at < len(data); {
		if data[at] != '\\' {
			next := bytes.IndexByte(data[at:], '\\')
			if next < 0 {
				break
			}
			at += next
		}
		r, size := escape(data[at:])
		if size == 0 {
			at++
			continue
		}
		if len(u.anchors) == 0 || at-copied > 2*wide {
			flush()
			copied = max(at-wide, copied)
			u.anchors = append(u.anchors, [2]int{0, copied})
		}
		u.text = utf8.AppendRune(append(u.text, data[copied:at]...), r)
		at += size
		copied, u.anchors = at, append(u.anchors, [2]int{len(u.text), at})
	}
	flush()
}

// offset returns where a position in the region that is being visited lies in the file.
func (u *unescaper) offset(at int) int {
	anchor := u.anchors[sort.Search(len(u.anchors), func(i int) bool { return u.anchors[i][0] > at })-1]
	return anchor[1] + at - anchor[0]
}

// escape decodes the escape that b starts with. The size is zero if there is none.
func escape(b []byte) (r rune, size int) {
	if len(b) < 2 {
		return 0, 0
	}
	r, ok := codeUnit(b)
	if !ok {
		if i := strings.IndexByte(`"\/bfnrt`, b[1]); i >= 0 {
			return rune("\"\\/\b\f\n\r\t"[i]), 2
		}
		return 0, 0
	}
	if utf16.IsSurrogate(r) {
		if low, ok := codeUnit(b[6:]); ok {
			if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
				return pair, 12
			}
		}
	}
	return r, 6
}

func codeUnit(b []byte) (rune, bool) {
	if len(b) < 6 || b[0] != '\\' || b[1] != 'u' {
		return 0, false
	}
	var unit [2]byte
	_, err := hex.Decode(unit[:], b[2:6])
	return rune(unit[0])<<8 | rune(unit[1]), err == nil
}
