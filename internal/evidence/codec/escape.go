package codec

import (
	"bytes"
	"encoding/hex"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

var jsonEscapes = Text{Name: "JSON-escaped", Undo: unescape}

func unescape(in survey.Map, u *Region, visit func()) {
	data, copied := in.Data, 0
	u.reset(3)
	flush := func() {
		if len(u.anchors) > 0 {
			u.Text = append(u.Text, data[copied:cutAfter(data, copied+margin)]...)
			visit()
		}
		u.reset(3)
	}
	for _, span := range in.Rest {
		for at := max(span.Start, copied); at < span.End; {
			if data[at] != '\\' {
				next := bytes.IndexByte(data[at:span.End], '\\')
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
			if len(u.anchors) == 0 || at-copied > 2*margin {
				flush()
				copied = max(cutBefore(data, at-margin), copied)
				u.anchors = append(u.anchors, [2]int{0, copied})
			}
			u.Text = utf8.AppendRune(append(u.Text, data[copied:at]...), r)
			at += size
			copied, u.anchors = at, append(u.anchors, [2]int{len(u.Text), at})
		}
	}
	flush()
}

// A region is not cut within a letter, nor just beyond one of these. A name at its edge would then seem to stand alone.
const joiners, furthest = "-_.+@", 8

func cutAfter(data []byte, at int) int {
	for last := at + furthest; at < min(last, len(data)) && (!utf8.RuneStart(data[at]) || strings.IndexByte(joiners, data[at-1]) >= 0); {
		at++
	}
	return min(at, len(data))
}

func cutBefore(data []byte, at int) int {
	for first := at - furthest; at > max(first, 0) && (!utf8.RuneStart(data[at]) || strings.IndexByte(joiners, data[at]) >= 0); {
		at--
	}
	return at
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
