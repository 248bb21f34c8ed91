package residue

import (
	"math"
	"math/bits"
	"slices"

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
	// Only a sparse vector is sampled at every component, and has to be found by a seed that starts with a zero.
	sparse := stride == 1
	if !sparse && form.Error > 0 {
		stride /= 2 // rounding twice moves about one seed in four
	}
	for _, at := range r.places(form, data, stride, sparse) {
		four := [MinVector]float32{form.At(data[at:]), form.At(data[at+form.Size:]), form.At(data[at+2*form.Size:]), form.At(data[at+3*form.Size:])}
		if h, ok := seedOf(four[:]); ok {
			r.samples = append(r.samples, sample{h, at})
		}
	}
}

// exponents tells, of eight bytes at once, which can be the first of a likely number's exponent.
type exponents struct{ low, high uint64 }

const topBits = 0x80 * eachByte

// in sets the top bit of each such byte of word, and that of each zero if zeros has it.
func (e exponents) in(word, zeros uint64) uint64 {
	word &^= topBits
	return (word+e.low)&^(word+e.high)&topBits | ^(word+0x7f*eachByte)&zeros
}

// places returns, in any order, the offsets, stride numbers apart, at which four in a row may start. sparse lets the first be zero.
// The exponents rule out most places before any number is converted.
func (r *numberReader) places(form *codec.Vector, data []byte, stride int, sparse bool) []int {
	const lanes = 8
	size, places := form.Size, r.offsets[:0]
	likely, tops := exponents{uint64(0x80-form.Low) * eachByte, uint64(0x7f-form.High) * eachByte}, data[min(form.Exponent, len(data)):]
	var zeros uint64
	if sparse {
		zeros = topBits
	}
	for lane, last := 0, len(data)-size*MinVector; lane < size; lane += lanes {
		own := uint64(1)<<(8*(size-lane)) - 1
		for p := lane; p <= last; p += size * stride {
			word := wordAt(tops, p)
			starts := likely.in(word, zeros) & own
			if size == 2 {
				all := likely.in(word, topBits)
				starts &= all >> 16 & (all >> 32) & (all >> 48)
			} else if starts != 0 {
				starts &= likely.in(wordAt(tops, p+size), topBits) & likely.in(wordAt(tops, p+2*size), topBits) & likely.in(wordAt(tops, p+3*size), topBits)
			}
			for ; starts != 0; starts &= starts - 1 {
				if at := p + bits.TrailingZeros64(starts)/8; at <= last {
					places = append(places, at)
				}
			}
		}
	}
	r.offsets = places
	return places
}

// wordAt reads eight bytes, with zeros for those past the end.
func wordAt(data []byte, at int) uint64 {
	if at+8 <= len(data) {
		return le.Uint64(data[at : at+8])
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
	slices.SortFunc(known, func(a, b sample) int { return a.at - b.at })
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
