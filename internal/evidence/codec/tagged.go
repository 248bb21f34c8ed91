package codec

// A pickle, MessagePack and CBOR all write a float as a tag of one byte, and then big-endian. None has to be parsed to find them.
var (
	tagged64s = Vector{Name: "pickled or MessagePack float64", Size: 9, Exponent: 1, Low: 0x3d, High: 0x41,
		At: func(b []byte) float32 { return bigFloat64(b[1:]) }}
	tagged32s = Vector{Name: "MessagePack float32", Size: 5, Exponent: 1, Low: 0x33, High: 0x47,
		At: func(b []byte) float32 { return bigFloat32(b[1:]) }}
)
