// Package survey tells text, arrays of floats, zeros and other bytes apart, in one pass. A store
// is mostly the first three, and each search then leaves out what cannot hold what it looks for.
package survey

// Span is a range of offsets.
type Span struct{ Start, End int }

// Map is some bytes, and what their parts may be. Each list is in order.
type Map struct {
	Data []byte
	// Text has each word of eight bytes, at a multiple of eight, that lies in a text.
	// Of a text that is too short for that it has a single byte, so that any [MinText] bytes of text have a part in it.
	Text []Span
	// Floats has the middle of each array of 32-bit floats, and Rest all else but the middle of each long run of zeros.
	Floats, Rest []Span
	// Binary is Rest less the middle of each long text. Numbers and UTF-16 do not read as text for so long.
	Binary []Span
}

// Whole returns a map that leaves nothing out.
func Whole(data []byte) Map {
	all := []Span{{0, len(data)}}
	return Map{Data: data, Text: all, Rest: all, Binary: all}
}

// MinText is the size in bytes of the shortest text that is sure to be noticed among other bytes.
const MinText = 7

const (
	word, line = 8, 32
	// A text or an array is long from this size on, and its middle is all but a margin, or a line, at each end.
	long, margin = 96, 16
	// zeroMargin has room for the four zeros with which a piece of a vector may start.
	zeroMargin = 40
)

// Of surveys data.
func Of(data []byte) Map {
	if len(data) < long {
		return Whole(data)
	}
	m := Map{Data: data, Rest: []Span{{0, len(data)}}, Binary: []Span{{0, len(data)}}}
	for at := 0; at+word <= len(data); {
		if start, found := m.firstText(at); found {
			at = afterText(data, start+word)
			if m.Text = append(m.Text, Span{start, at}); at-start >= long {
				m.Binary = cut(m.Binary, Span{start + margin, at - margin})
			}
		} else if end := afterFloats(data, at); end-at >= long {
			floats := Span{at + line, end - line}
			m.Floats, m.Rest, m.Binary, at = append(m.Floats, floats), cut(m.Rest, floats), cut(m.Binary, floats), floats.End
		} else if end := afterZeros(data, at); end-at >= long {
			zeros := Span{at + zeroMargin, end - zeroMargin}
			m.Rest, m.Binary, at = cut(m.Rest, zeros), cut(m.Binary, zeros), end
		} else {
			at += line
		}
	}
	// A text may end in the bytes that make no whole word.
	if rest := len(data) % word; rest >= word/2 {
		m.noteShortText(len(data) - rest)
	}
	return m
}

// afterZeros returns the end of the words that are zero.
func afterZeros(data []byte, at int) int {
	for at+word <= len(data) && le.Uint64(data[at:at+word]) == 0 {
		at += word
	}
	return at
}

// cut takes a span out of the last of some others.
func cut(spans []Span, out Span) []Span {
	last := &spans[len(spans)-1]
	end := last.End
	last.End = out.Start
	return append(spans, Span{out.End, end})
}

// From returns the first multiple of step in the span, so that samples lie where they would without it.
func (s Span) From(step int) int { return (s.Start + step - 1) / step * step }
