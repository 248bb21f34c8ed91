package residue

import (
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
)

// seek searches text, which is data or a stretch of it, folded; source maps an offset from the one to the other.
func (w *worker) seek(text []byte, source func(int) int, size int, encoding string, locate func(at, width int) (int64, bool)) {
	if w.digests == nil {
		return
	}
	if w.finder == nil {
		w.finder = w.digests.index.Finder()
	}
	w.finder.Text(text, func(m keyed.Match) {
		at, end := source(m.At), source(m.At+m.Size)
		offset, isNew := locate(at, end-at)
		// Where a block or a decoded region was cut out, what seems to end there may go on.
		isCut := (at == 0 || end == size) && !isNew || encoding == "" && (at == 0 && offset > 0 || end == blockSize)
		if !isCut && (!w.digests.masked[m.Needle] || len(w.digests.users[m.Needle]) == 0) {
			w.seen.needles = append(w.seen.needles, needleSighting{m.Needle, m.Fit, offset, encoding})
		}
	})
}

var float32s = codec.Vector{Name: "float32", Size: 4, Exponent: 3, Low: 0x28, High: 0x4f, At: float32At}

// seekVectors searches data for the pieces of vectors. locate gives a piece's offset in the file, and names its encoding.
func (w *worker) seekVectors(data []byte, locate func(at int, form string) (int64, string)) {
	if w.finder == nil || w.finder.Stride() == 0 {
		return
	}
	stride := w.finder.Stride()
	for _, form := range append([]*codec.Vector{&float32s}, codec.Vectors...) {
		found := func(piece int32, at int) {
			if offset, encoding := locate(at, form.Name); !w.digests.masked[piece] {
				w.seen.needles = append(w.seen.needles, needleSighting{piece, keyed.Exact, offset, encoding})
			}
		}
		if form.Lists != nil {
			form.Lists(data, stride, &w.numbers.offsets, func(start int, list []byte, offsets []int) {
				w.finder.Values(len(offsets), func(i int) float32 { return form.At(list[offsets[i]:]) }, func(piece int32, i int) { found(piece, start+offsets[i]) })
			})
			continue
		}
		size := form.Size
		for _, at := range w.numbers.places(form, data, stride, true) {
			if w.finder.MayStart(form.At(data[at:]), form.At(data[at+size:]), form.At(data[at+2*size:]), form.At(data[at+3*size:])) {
				phase := at % size
				w.finder.Sample(at/size, (len(data)-phase)/size, func(i int) float32 { return form.At(data[phase+i*size:]) },
					func(piece int32, i int) { found(piece, phase+i*size) })
			}
		}
	}
}
