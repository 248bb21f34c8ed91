package codec

import (
	"math"

	"github.com/x448/float16"
)

// The two floats of 16 bits. Their errors allow for a value that was rounded, normalised and rounded again.
var (
	float16s = Vector{Name: "float16", Error: 1.0 / 512, Size: 2, Exponent: 1, Low: 0x10, High: 0x4b,
		At: func(b []byte) float32 { return float16.Frombits(le.Uint16(b)).Float32() }}
	bfloat16s = Vector{Name: "bfloat16", Error: 1.0 / 128, Size: 2, Exponent: 1, Low: 0x36, High: 0x43,
		At: func(b []byte) float32 { return math.Float32frombits(uint32(le.Uint16(b)) << 16) }}
)
