package residue

import (
	"math"
	"slices"
	"strconv"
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
	r.follow(x, data, 4, float32At, func(p piece) { visit(p, "float32") })
	r.sample64(data, x.stride)
	r.follow(x, data, 8, float64At, func(p piece) { visit(p, "float64") })
	r.findDecimal(x, data, visit)
}

// sample32 and sample64 gather the seeds of data. A value can start at any byte.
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

func (r *numberReader) sample64(data []byte, stride int) {
	const size = 8
	for p := 0; p+size*MinVector <= len(data); p += size * stride {
		for at := p; at < p+size && at+size*MinVector <= len(data); at++ {
			// The exponent's first byte rules out most places before any number is converted.
			if top := data[at+7] & 0x7f; top-0x3d > 4 && (top != 0 || stride > 1) {
				continue
			}
			four := [MinVector]float32{float64At(data[at:]), float64At(data[at+8:]), float64At(data[at+16:]), float64At(data[at+24:])}
			if h, ok := seedOf(four[:]); ok {
				r.samples = append(r.samples, sample{h, at})
			}
		}
	}
}

func float32At(b []byte) float32 { return math.Float32frombits(le.Uint32(b)) }
func float64At(b []byte) float32 { return float32(math.Float64frombits(le.Uint64(b))) }

// follow extends the samples that are known seeds.
func (r *numberReader) follow(x *vectorIndex, data []byte, size int, read func([]byte) float32, visit func(piece)) {
	known := x.known(r.samples)
	r.samples = r.samples[:0]
	end := 0
	for _, s := range known {
		if s.at < end {
			continue
		}
		phase := s.at % size
		value := func(i int) float32 { return read(data[phase+size*i:]) }
		end = size * x.extend(s.seed, s.at/size, (len(data)-phase)/size, value, func(p piece) {
			p.at = phase + size*p.at
			visit(p)
		})
	}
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
	// The shortest list has a digit for each number of a seed, and the commas between.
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
		list := data[start:end]
		r.split(list)
		// Only the numbers that are sampled, or that extend a piece, are parsed.
		x.findValues(len(r.offsets), func(i int) float32 { return decimal(list[r.offsets[i]:]) }, func(p piece) {
			p.at = start + r.offsets[p.at]
			visit(p, "JSON numbers")
		})
		p = end
	}
}

// split notes where each number of a list starts. It does not branch on what it reads.
func (r *numberReader) split(list []byte) {
	offsets, n, previous := slices.Grow(r.offsets[:0], len(list)/2+2)[:len(list)/2+2], 0, uint8(separator)
	for at, c := range list {
		offsets[n] = at
		n += int(listBytes[c] &^ previous & digit)
		previous = listBytes[c]
	}
	r.offsets = offsets[:n]
}

// decimal returns the number with which list starts, or NaN, which matches nothing.
func decimal(list []byte) float32 {
	const longest = 32
	size := 0
	for size < min(len(list), longest) && listBytes[list[size]] == digit {
		size++
	}
	number, err := strconv.ParseFloat(string(list[:size]), 64)
	if err != nil {
		number = math.NaN()
	}
	return float32(number)
}
