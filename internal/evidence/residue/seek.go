package residue

import (
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// seek visits the needles in some text.
func (w *worker) seek(text survey.Map, visit func(keyed.Match)) {
	if w.digests == nil {
		return
	}
	if w.finder == nil {
		w.finder = w.digests.index.Finder()
	}
	w.finder.Text(text, visit)
}

// sight notes a match that lies from at to end in the size bytes in hand.
func (w *worker) sight(m keyed.Match, at, end, size int, encoding string, locate locator) {
	offset, isNew := locate(at, end-at)
	// Where a block or a decoded region was cut out, what seems to end there may go on.
	isCut := (at == 0 || end == size) && !isNew || encoding == "" && (at == 0 && offset > 0 || end == blockSize)
	if !isCut && !w.digests.pieces[m.Needle].masked {
		w.seen.needles = append(w.seen.needles, needleSighting{m.Needle, m.Fit, offset, encoding})
	}
}

// seekVectors searches for the pieces of vectors. locate gives a piece's offset in the file, and names its encoding.
func (w *worker) seekVectors(in survey.Map, locate func(at int, form string) (int64, string)) {
	if w.finder == nil || w.finder.Stride() == 0 {
		return
	}
	data, stride := in.Data, w.finder.Stride()
	for _, form := range codec.Vectors {
		found := func(piece int32, at int) {
			if offset, encoding := locate(at, form.Name); !w.digests.pieces[piece].masked {
				w.seen.needles = append(w.seen.needles, needleSighting{piece, keyed.Exact, offset, encoding})
			}
		}
		if form.Lists != nil {
			form.Lists(in, stride, &w.numbers.offsets, func(start int, list []byte, offsets []int) {
				w.finder.Values(len(offsets), func(i int) float32 { return form.At(list[offsets[i]:]) }, func(piece int32, i int) { found(piece, start+offsets[i]) })
			})
			continue
		}
		size := form.Size
		for _, at := range w.numbers.places(form, in, stride, true) {
			if w.finder.MayStart(form.At(data[at:]), form.At(data[at+size:]), form.At(data[at+2*size:]), form.At(data[at+3*size:])) {
				phase := at % size
				w.finder.Sample(at/size, (len(data)-phase)/size, func(i int) float32 { return form.At(data[phase+i*size:]) },
					func(piece int32, i int) { found(piece, phase+i*size) })
			}
		}
	}
}
