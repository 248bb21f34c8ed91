package export

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// EmbeddingInfo describes a record's vector.
type EmbeddingInfo struct {
	Model, Version, Trust, VectorID string
	// Values is the vector itself, where the export has it. It is decoded only
	// on demand, since few checks need more than its length.
	Values jsontree.Value
	packed []byte // or the vector as a database has it
}

// Dimension returns the vector's length, or zero if the export has no vector.
func (e EmbeddingInfo) Dimension() int { return e.Values.Len() + len(e.packed)/4 }

// Vector returns a copy of the vector, or nil if the export has none.
func (e EmbeddingInfo) Vector() []float64 { return e.VectorIn(nil) }

// VectorIn is Vector that writes over buffer, if that is large enough.
func (e EmbeddingInfo) VectorIn(buffer []float64) []float64 {
	vector := slices.Grow(buffer[:0], e.Dimension())
	if len(e.packed) > 0 {
		return unpack(vector, e.packed)
	}
	for element := range e.Values.Elements() {
		n := foreignNumber(element)
		if !n.Set {
			return nil
		}
		vector = append(vector, n.Value)
	}
	return vector
}

// IsZero reports whether the record has a vector, and all its components are zero.
func (e EmbeddingInfo) IsZero() bool {
	if len(e.packed) > 0 {
		return !slices.ContainsFunc(e.packed, func(b byte) bool { return b&0x7F != 0 })
	}
	return e.Values.Exists() && !strings.ContainsAny(e.Values.Raw(), "123456789")
}

// HasNaN reports whether a component is not a finite number. JavaScript writes such a one as null.
func (e EmbeddingInfo) HasNaN() bool {
	const exponent = 0x7F800000
	rest := e.packed
	for len(rest) >= 4 && binary.LittleEndian.Uint32(rest)&exponent != exponent {
		rest = rest[4:]
	}
	raw := e.Values.Raw()
	return len(rest) > 0 || strings.IndexByte(raw, 'n') >= 0 || strings.IndexByte(raw, 'N') >= 0
}

// Hash is the same for vectors that are written alike, and zero where there is none.
func (e EmbeddingInfo) Hash() uint64 {
	switch {
	case len(e.packed) > 0:
		return xxh3.Hash(e.packed)
	case e.Values.Exists():
		return xxh3.HashString(e.Values.Raw())
	}
	return 0
}

// unpack appends little-endian float32 values.
func unpack(vector []float64, packed []byte) []float64 {
	for ; len(packed) >= 4; packed = packed[4:] {
		vector = append(vector, float64(math.Float32frombits(binary.LittleEndian.Uint32(packed))))
	}
	return vector
}

// narrowed rewrites little-endian float64 values as float32.
func narrowed(wide []byte) (packed []byte) {
	for ; len(wide) >= 8; wide = wide[8:] {
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(float32(math.Float64frombits(binary.LittleEndian.Uint64(wide)))))
	}
	return packed
}

// looksLikeFloats reports whether bytes can be the float32 components of an embedding, which are small numbers.
func looksLikeFloats(packed []byte) bool {
	const large, tiny = 1e4, 1e-20
	return len(packed) > 0 && len(packed)%4 == 0 &&
		!slices.ContainsFunc(unpack(nil, packed), func(x float64) bool { return x != 0 && !(math.Abs(x) < large && math.Abs(x) > tiny) })
}
