package codec

import (
	"math"
	"slices"
	"strconv"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

var decimals = Vector{Name: "JSON numbers", At: decimal, Lists: decimalLists}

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

func decimalLists(in survey.Map, stride int, room *[]int, visit func(int, []byte, []int)) {
	// The shortest list has a digit for each of four numbers, and the commas between.
	const probe = 7
	data, p := in.Data, 0
	for _, span := range in.Rest {
		for p = max(p, span.Start); p < span.End && p+probe <= len(data); p += 4 * stride {
			end := p
			for end < len(data) && listBytes[data[end]] != 0 {
				end++
			}
			start := p
			for end > p && start > 0 && listBytes[data[start-1]] != 0 {
				start--
			}
			if end-start >= max(probe, 2*stride) {
				*room = split(data[start:end], *room)
				visit(start, data[start:end], *room)
				p = end
			}
		}
	}
}

// split returns where each number of a list starts. It does not branch on what it reads.
func split(list []byte, room []int) []int {
	offsets, n, previous := slices.Grow(room[:0], len(list)/2+2)[:len(list)/2+2], 0, uint8(separator)
	for at, c := range list {
		offsets[n] = at
		n += int(listBytes[c] &^ previous & digit)
		previous = listBytes[c]
	}
	return offsets[:n]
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
