package residue

import (
	"math/bits"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// shortSieve finds the forms that are shorter than a window, and so are matched whole.
type shortSieve struct {
	count int
	// grams holds the first few of each form.
	grams filter
	// widths has, for the hash of the start of a form, a bit for each width.
	widths map[uint64]uint64
}

// shortStride leaves a whole gram of eight bytes in any MinText.
const shortStride = 4

// reset empties the sieve. Its filter is sparse, since every few bytes of a file are looked up.
func (s *shortSieve) reset() {
	s.grams.reset(8 * shortStride * s.count)
	s.widths = map[uint64]uint64{}
}

func (s *shortSieve) add(form []byte) {
	for at := range shortStride {
		s.grams.add(hash8(form[at:]))
	}
	s.widths[hashWindow(form[:MinText])] |= 1 << len(form)
}

// find is as [sieve.find].
func (s *shortSieve) find(in survey.Map, table windowTable, visit func(window int32, at, width int)) {
	if len(s.widths) == 0 {
		return
	}
	for _, span := range in.Rest {
		data := in.Data[:span.End]
		for p := s.next(data, span.Start); p < len(data); p = s.next(data, p+shortStride) {
			for at := max(p-shortStride+1, 0); at <= min(p, len(data)-MinText); at++ {
				s.try(data, at, table, visit)
			}
		}
	}
}

// next returns the offset of the next gram that may be known, or the end of data.
func (s *shortSieve) next(data []byte, p int) int {
	for grams := s.grams; p+8 <= len(data); p += shortStride {
		if grams.has(hash8(data[p : p+8])) {
			return p
		}
	}
	return len(data)
}

func (s *shortSieve) try(data []byte, at int, table windowTable, visit func(window int32, at, width int)) {
	for widths := s.widths[hashWindow(data[at:at+MinText])]; widths != 0; widths &= widths - 1 {
		if width := bits.TrailingZeros64(widths); at+width <= len(data) {
			if window, known := table.find(hashWindow(data[at : at+width])); known {
				visit(window, at, width)
			}
		}
	}
}
