package codec

import "math"

// Float32s is how most stores write a vector.
var Float32s = Vector{
	Name: "float32", Size: 4, Exponent: 3, Low: 0x28, High: 0x4f,
	At: func(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) },
}

// The other plain floats. Java and PostgreSQL's binary COPY write big-endian ones.
var (
	float64s = Vector{
		Name: "float64", Size: 8, Exponent: 7, Low: 0x3d, High: 0x41,
		At: func(b []byte) float32 { return float32(math.Float64frombits(le.Uint64(b))) },
	}
	bigFloat32s = Vector{Name: "big-endian float32", Size: 4, Low: 0x33, High: 0x47, At: bigFloat32}
	bigFloat64s = Vector{Name: "big-endian float64", Size: 8, Low: 0x3d, High: 0x41, At: bigFloat64}
)

func bigFloat32(b []byte) float32 { return math.Float32frombits(be.Uint32(b)) }
func bigFloat64(b []byte) float32 { return float32(math.Float64frombits(be.Uint64(b))) }
