package residue

import (
	"math"
	"strconv"
)

// numberReader finds vectors in bytes, however the numbers are written. It serves one goroutine.
type numberReader struct {
	numbers []float32
	offsets []int
}

// find visits the pieces in data; a piece's at is an offset.
func (r *numberReader) find(x *vectorIndex, data []byte, visit func(p piece, encoding string)) {
	if len(x.variants) == 0 {
		return
	}
	findFloat32(x, data, visit)
	findFloat64(x, data, visit)
	r.findDecimal(x, data, visit)
}

func findFloat32(x *vectorIndex, data []byte, visit func(piece, string)) {
	const size = 4
	for p := 0; p+size*MinVector <= len(data); p += size * x.stride {
		// A value can start at any byte.
		for at, end := p, p+size; at < end && at+size*MinVector <= len(data); at++ {
			four := data[at : at+size*MinVector]
			if h, ok := seed(le.Uint64(four), le.Uint64(four[8:])); ok && x.seeds.has(h) {
				p = max(p, extendBinary(x, h, data, at, size, visit)-size*x.stride)
			}
		}
	}
}

func findFloat64(x *vectorIndex, data []byte, visit func(piece, string)) {
	const size = 8
	for p := 0; p+size*MinVector <= len(data); p += size * x.stride {
		for at, end := p, p+size; at < end && at+size*MinVector <= len(data); at++ {
			// Unless it is zero, a component lies between 2^-47 and 2^33.
			if top := data[at+7] & 0x7f; top-0x3d > 4 && (top != 0 || x.stride > 1) {
				continue
			}
			four := [MinVector]float32{float64At(data[at:]), float64At(data[at+8:]), float64At(data[at+16:]), float64At(data[at+24:])}
			if h, ok := seedOf(four[:]); ok && x.seeds.has(h) {
				p = max(p, extendBinary(x, h, data, at, size, visit)-size*x.stride)
			}
		}
	}
}

func float32At(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }
func float64At(b []byte) float32 { return float32(math.Float64frombits(le.Uint64(b))) }

// extendBinary follows up a seed at an offset, and returns the offset at which its pieces end.
func extendBinary(x *vectorIndex, h uint64, data []byte, at, size int, visit func(piece, string)) int {
	phase, read, encoding := at%size, float32At, "float32"
	if size == 8 {
		read, encoding = float64At, "float64"
	}
	value := func(i int) float32 { return read(data[phase+size*i:]) }
	end := x.extend(h, at/size, (len(data)-phase)/size, value, func(p piece) {
		p.at = phase + size*p.at
		visit(p, encoding)
	})
	return size * end
}

// The bytes of a list of numbers.
const (
	digit = 1 + iota
	separator
)

var listBytes = [256]uint8{
	'0': digit, '1': digit, '2': digit, '3': digit, '4': digit, '5': digit, '6': digit, '7': digit, '8': digit, '9': digit,
	'.': digit, '-': digit, '+': digit, 'e': digit, 'E': digit,
	',': separator, ' ': separator, '\n': separator, '\r': separator, '\t': separator,
}

func (r *numberReader) findDecimal(x *vectorIndex, data []byte, visit func(piece, string)) {
	// The shortest list that matters has a digit and a comma for each number of a stride and a seed.
	const probe = 7
	for p := 0; p+probe <= len(data); p += 4 * x.stride {
		end := p
		for end < len(data) && listBytes[data[end]] != 0 {
			end++
		}
		start := p
		for end > p && start > 0 && listBytes[data[start-1]] != 0 {
			start--
		}
		if end-start < max(probe, 2*x.stride) {
			continue
		}
		r.parse(data[start:end])
		x.findValues(r.numbers, func(p piece) {
			p.at = start + r.offsets[p.at]
			visit(p, "JSON numbers")
		})
		p = end
	}
}

func (r *numberReader) parse(list []byte) {
	r.numbers, r.offsets = r.numbers[:0], r.offsets[:0]
	for at := 0; at < len(list); at++ {
		start := at
		for at < len(list) && listBytes[list[at]] == digit {
			at++
		}
		const longest = 32
		if at == start || at-start > longest {
			continue
		}
		if number, err := strconv.ParseFloat(string(list[start:at]), 64); err == nil {
			r.numbers, r.offsets = append(r.numbers, float32(number)), append(r.offsets, start)
		}
	}
}
