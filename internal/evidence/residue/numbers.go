package residue

import (
	"math/bits"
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
	for _, at := range r.places(form, in, stride, sparse || form == &codec.Float32s) {
		if h, ok := seedOf(form.At(data[at:]), form.At(data[at+form.Size:]), form.At(data[at+2*form.Size:]), form.At(data[at+3*form.Size:])); ok {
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
func (r *numberReader) places(form *codec.Vector, in survey.Map, stride int, sparse bool) []int {
	const lanes = 8
	p := prober{
		likely: exponents{uint64(0x80-form.Low) * eachByte, uint64(0x7f-form.High) * eachByte},
		tops:   in.Data[min(form.Exponent, len(in.Data)):], size: form.Size, step: form.Size * stride,
	}
	if sparse {
		p.zeros = topBits
	}
	places, last := r.offsets[:0], len(in.Data)-form.Size*MinVector
	within := [2][]survey.Span{in.Binary}
	if form.Size == 4 {
		within[1] = in.Floats
	}
	for lane := 0; lane < form.Size; lane += lanes {
		p.own = 1<<(8*(form.Size-lane)) - 1
		for _, spans := range within {
			for _, span := range spans {
				places = p.probe(places, span.From(p.step)+lane, min(span.End+lane, last+1), last)
			}
		}
	}
	r.offsets = places
	return places
}

// prober tries the bytes of one word, which own selects, as the starts of four numbers in a row.
type prober struct {
	likely     exponents
	zeros, own uint64
	// tops is the data from the first exponent on.
	tops       []byte
	size, step int
}

// probe appends the places, up to last, that it finds from one offset to another.
func (p *prober) probe(places []int, from, to, last int) []int {
	likely, tops, size := p.likely, p.tops, p.size
	for at := from; at < to; at += p.step {
		word := wordAt(tops, at)
		starts := likely.in(word, p.zeros) & p.own
		if size == 2 {
			all := likely.in(word, topBits)
			starts &= all >> 16 & (all >> 32) & (all >> 48)
		} else if starts != 0 {
			starts &= likely.in(wordAt(tops, at+size), topBits) & likely.in(wordAt(tops, at+2*size), topBits) & likely.in(wordAt(tops, at+3*size), topBits)
		}
		for ; starts != 0; starts &= starts - 1 {
			if start := at + bits.TrailingZeros64(starts)/8; start <= last {
				places = append(places, start)
			}
		}
	}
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
