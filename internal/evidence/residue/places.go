package residue

import (
	"math/bits"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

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
