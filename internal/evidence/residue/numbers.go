package residue

import (
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// numberReader finds vectors in bytes, however the numbers are written. It serves one goroutine.
type numberReader struct {
	samples []sample
	offsets []int
}

// sample is a seed and its offset.
type sample struct {
	seed uint64
	at   int
}

// find visits the pieces in some bytes; a piece's at is an offset.
func (r *numberReader) find(x *vectorIndex, in survey.Map, visit func(p piece, encoding string)) {
	if len(x.variants) == 0 {
		return
	}
	if x.legible {
		in = survey.Whole(in.Data)
	}
	for _, form := range codec.Vectors {
		found := func(p piece) { visit(p, form.Name) }
		if form.Lists == nil {
			r.sample(form, in, x.stride)
			r.follow(x, form, in.Data, found)
			continue
		}
		form.Lists(in, x.stride, &r.offsets, func(start int, list []byte, offsets []int) {
			// Only the numbers that are sampled, or that extend a piece, are parsed.
			x.findValues(len(offsets), func(i int) float32 { return form.At(list[offsets[i]:]) }, func(p piece) {
				p.at = start + offsets[p.at]
				found(p)
			})
		})
	}
}

// sample gathers seeds. A value can start at any byte.
func (r *numberReader) sample(form *codec.Vector, in survey.Map, stride int) {
	// Only a sparse vector is sampled at every component, and has to be found by a seed that starts with a zero.
	sparse := stride == 1
	if !sparse && form.Error > 0 {
		stride /= 2 // rounding twice moves about one seed in four
	}
	data := in.Data
	// The usual form is always tried from a zero too.
	for _, at := range r.places(form, in, stride, sparse || form == &codec.Float32s) {
		if h, ok := seedOf(form.At(data[at:]), form.At(data[at+form.Size:]), form.At(data[at+2*form.Size:]), form.At(data[at+3*form.Size:])); ok {
			r.samples = append(r.samples, sample{h, at})
		}
	}
}

// follow extends the samples that are known seeds.
func (r *numberReader) follow(x *vectorIndex, form *codec.Vector, data []byte, visit func(piece)) {
	known, size := x.known(r.samples), form.Size
	r.samples = r.samples[:0]
	slices.SortFunc(known, func(a, b sample) int { return a.at - b.at })
	end := 0
	for _, s := range known {
		if s.at < end {
			continue
		}
		phase := s.at % size
		value := func(i int) float32 { return form.At(data[phase+size*i:]) }
		end = size * x.extend(s.seed, s.at/size, (len(data)-phase)/size, form.Error, value, func(p piece) {
			p.at = phase + size*p.at
			visit(p)
		})
	}
}
