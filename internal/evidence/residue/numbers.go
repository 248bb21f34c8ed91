package residue

import (
	"math"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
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

// find visits the pieces in data; a piece's at is an offset.
func (r *numberReader) find(x *vectorIndex, data []byte, visit func(p piece, encoding string)) {
	if len(x.variants) == 0 {
		return
	}
	r.sample32(data, x.stride)
	r.follow(x, data, 4, 0, float32At, func(p piece) { visit(p, "float32") })
	for _, form := range codec.Vectors {
		found := func(p piece) { visit(p, form.Name) }
		if form.Lists == nil {
			r.sampleAs(form, data, x.stride)
			r.follow(x, data, form.Size, form.Error, form.At, found)
			continue
		}
		form.Lists(data, x.stride, &r.offsets, func(start int, list []byte, offsets []int) {
			// Only the numbers that are sampled, or that extend a piece, are parsed.
			x.findValues(len(offsets), func(i int) float32 { return form.At(list[offsets[i]:]) }, func(p piece) {
				p.at = start + offsets[p.at]
				found(p)
			})
		})
	}
}

// sample32 and sampleAs gather the seeds of data. A value can start at any byte.
func (r *numberReader) sample32(data []byte, stride int) {
	const size = 4
	for p := 0; p+size*MinVector <= len(data); p += size * stride {
		for at := p; at < p+size && at+size*MinVector <= len(data); at++ {
			four := data[at : at+size*MinVector]
			if h, ok := seed(le.Uint64(four), le.Uint64(four[8:])); ok {
				r.samples = append(r.samples, sample{h, at})
			}
		}
	}
}

func (r *numberReader) sampleAs(form *codec.Vector, data []byte, stride int) {
	size, exponent, low, span := form.Size, form.Exponent, form.Low, form.High-form.Low
	if form.Error > 0 && stride > 1 {
		stride /= 2 // rounding twice moves about one seed in four
	}
	likely := func(at int) bool { top := data[at+exponent] & 0x7f; return top-low <= span || top == 0 }
	for p := 0; p+size*MinVector <= len(data); p += size * stride {
		for at := p; at < p+size && at+size*MinVector <= len(data); at++ {
			// The exponent's first byte rules out most places before any number is converted.
			if top := data[at+exponent] & 0x7f; top-low > span && (top != 0 || stride > 1) || !likely(at+size) || !likely(at+2*size) || !likely(at+3*size) {
				continue
			}
			four := [MinVector]float32{form.At(data[at:]), form.At(data[at+size:]), form.At(data[at+2*size:]), form.At(data[at+3*size:])}
			if h, ok := seedOf(four[:]); ok {
				r.samples = append(r.samples, sample{h, at})
			}
		}
	}
}

func float32At(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }

// follow extends the samples that are known seeds.
func (r *numberReader) follow(x *vectorIndex, data []byte, size int, coarse float32, read func([]byte) float32, visit func(piece)) {
	known := x.known(r.samples)
	r.samples = r.samples[:0]
	end := 0
	for _, s := range known {
		if s.at < end {
			continue
		}
		phase := s.at % size
		value := func(i int) float32 { return read(data[phase+size*i:]) }
		end = size * x.extend(s.seed, s.at/size, (len(data)-phase)/size, coarse, value, func(p piece) {
			p.at = phase + size*p.at
			visit(p)
		})
	}
}
