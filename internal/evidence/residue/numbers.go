package residue

import (
	"math"
	"math/bits"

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
	const lanes, tops = 8, 0x80 * eachByte
	size, low, high := form.Size, uint64(0x80-form.Low)*eachByte, uint64(0x7f-form.High)*eachByte
	// Only a sparse vector is sampled at every component, and has to be found by a seed that starts with a zero.
	var sparse uint64
	if stride == 1 {
		sparse = tops
	} else if form.Error > 0 {
		stride /= 2 // rounding twice moves about one seed in four
	}
	// likely sets the top bit of each of eight bytes that can be an exponent's first, or if zeros allows, a zero's.
	likely := func(at int, zeros uint64) uint64 {
		top := wordAt(data, at+form.Exponent) &^ tops
		return (top+low)&^(top+high)&tops | ^(top+0x7f*eachByte)&zeros
	}
	for p := 0; p+size*MinVector <= len(data); p += size * stride {
		for from := p; from < p+size; from += lanes {
			// The exponents rule out most places before any number is converted.
			starts := likely(from, sparse) & likely(from+size, tops) & likely(from+2*size, tops) & likely(from+3*size, tops)
			for starts &= 1<<(8*(p+size-from)) - 1; starts != 0; starts &= starts - 1 {
				at := from + bits.TrailingZeros64(starts)/8
				if at+size*MinVector > len(data) {
					break
				}
				four := [MinVector]float32{form.At(data[at:]), form.At(data[at+size:]), form.At(data[at+2*size:]), form.At(data[at+3*size:])}
				if h, ok := seedOf(four[:]); ok {
					r.samples = append(r.samples, sample{h, at})
				}
			}
		}
	}
}

// wordAt reads eight bytes, with zeros for those past the end.
func wordAt(data []byte, at int) uint64 {
	if at+8 <= len(data) {
		return le.Uint64(data[at:])
	}
	var word [8]byte
	copy(word[:], data[min(at, len(data)):])
	return le.Uint64(word[:])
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
