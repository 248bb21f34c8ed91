package codec

import "math"

var float64s = Vector{
	Name: "float64", Size: 8, Exponent: 7, Low: 0x3d, High: 0x41,
	At: func(b []byte) float32 { return float32(math.Float64frombits(le.Uint64(b))) },
}
