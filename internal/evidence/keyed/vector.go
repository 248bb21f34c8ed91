package keyed

import (
	"encoding/binary"
	"math"
	"slices"
)

const (
	// pieceSize is how many components make a piece. A shorter vector is one piece.
	pieceSize = 8
	// MinComponents is how many of a piece's components make its hint, and must not be zero.
	MinComponents = 4
)

// round keeps a component's sign, its exponent and seven bits. It rounds to half
// precision first, so that a copy at that precision comes out the same.
func round(component float32) uint16 {
	const magnitude, tiny = 0x7fff, (127 - 13) << 7
	b := math.Float32bits(component)
	if rounded := uint16((b + 0xfff + b>>13&1) >> 16); rounded&magnitude >= tiny {
		return rounded
	}
	return 0
}

// Vector cuts a vector into pieces that do not overlap: as it is given and, if that differs, normalised.
func (h *Hasher) Vector(vector []float32) (variants [][]Needle) {
	var squares float64
	for _, component := range vector {
		squares += float64(component) * float64(component)
	}
	for _, scale := range []float64{1, math.Sqrt(squares)} {
		pieces := []Needle{}
		for size, from := min(len(vector), pieceSize), 0; size >= MinComponents && from+size <= len(vector) && scale > 0; from += size {
			value := func(i int) float32 { return float32(float64(vector[i]) / scale) }
			if data, telling := rounded(value, from, size); telling {
				pieces = append(pieces, Needle{Form: Components, Size: size, Hint: h.key.hint(binary.LittleEndian.Uint64(data)), Digest: h.digest(Components, data)})
			}
		}
		if len(variants) == 0 || !slices.Equal(pieces, variants[0]) {
			variants = append(variants, pieces)
		}
	}
	return variants
}

// rounded returns some components as they are digested, and whether they are varied enough to tell a vector by.
func rounded(value func(int) float32, from, size int) (data []byte, telling bool) {
	var different []uint16
	for i := range size {
		component := round(value(from + i))
		if data = binary.LittleEndian.AppendUint16(data, component); component != 0 && !slices.Contains(different, component) {
			different = append(different, component)
		}
	}
	return data, len(different) >= MinComponents
}

// AddVector adds the pieces of one vector, and returns their numbers.
func (x *Index) AddVector(pieces []Needle) (numbers []int32) {
	for _, piece := range pieces {
		numbers = append(numbers, x.Add(piece))
	}
	// An odd stride meets one of any so many pieces in a row, and so any quarter of the vector.
	const widest = 63
	if stride := min(max(len(pieces)/4-1, 0)|1, widest); len(pieces) > 0 && (x.stride == 0 || stride < x.stride) {
		x.stride = stride
	}
	return numbers
}

// Stride returns how many components apart [Finder.Sample] must be called; zero if no vector is searched for.
func (f *Finder) Stride() int { return f.x.stride }

// MayStart reports whether a piece may start with these components.
func (f *Finder) MayStart(a, b, c, d float32) bool { return f.starting(a, b, c, d) != nil }

// starting returns the shapes of the pieces that may start with these components.
func (f *Finder) starting(a, b, c, d float32) []shape {
	hint := f.key.hint(uint64(round(a)) | uint64(round(b))<<16 | uint64(round(c))<<32 | uint64(round(d))<<48)
	return f.x.vectors.of(hint)
}

// Sample looks for a piece at number i of the n that value reads. If there is one,
// it visits that and those around it, up to the next that a sample would meet.
func (f *Finder) Sample(i, n int, value func(int) float32, visit func(needle int32, i int)) {
	try := func(i int) bool {
		if i < 0 || i+MinComponents > n {
			return false
		}
		for _, s := range f.starting(value(i), value(i+1), value(i+2), value(i+3)) {
			if i+s.size > n {
				continue
			}
			data, _ := rounded(value, i, s.size)
			if number, found := f.x.numbers[f.digest(Components, data)]; found {
				visit(number, i)
				return true
			}
		}
		return false
	}
	if !try(i) {
		return
	}
	for step := 1; step < f.x.stride; step++ {
		try(i - step*pieceSize)
		try(i + step*pieceSize)
	}
}

// Values visits the pieces among the n numbers that value reads.
func (f *Finder) Values(n int, value func(int) float32, visit func(needle int32, i int)) {
	for i := 0; f.x.stride > 0 && i < n; i += f.x.stride {
		f.Sample(i, n, value, visit)
	}
}
