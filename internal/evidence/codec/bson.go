package codec

import (
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// bsonDoubles is an array in BSON: each element is a 1, its index in decimal, a zero byte and a float64.
var bsonDoubles = Vector{Name: "BSON numbers", At: func(b []byte) float32 { return float64s.At(b) }, Lists: bsonLists}

func bsonLists(in survey.Map, stride int, room *[]int, visit func(int, []byte, []int)) {
	const shortest, longest = 11, 16
	data := in.Data
	// next returns where the first pair of elements in a range starts, or -1.
	next := func(from, to int) int {
		for at := range occurrences(data[from:], to-from, "\x01") {
			if value := bsonValue(data, from+at); value > 0 && bsonValue(data, value+8) > 0 {
				return from + at
			}
		}
		return -1
	}
	step, done := max(shortest*stride, longest), 0
	for _, span := range in.Binary {
		for p := span.From(step); p < span.End; p += step {
			if p < done || next(p, p+longest) < 0 {
				continue
			}
			// The list, and others before it, may have started since the last probe.
			for at := next(max(p-step, done), p+longest); at >= 0; at = next(done, max(done, p+longest)) {
				*room = (*room)[:0]
				for value := bsonValue(data, at); value > 0; value = bsonValue(data, at) {
					*room, at = append(*room, value), value+8
				}
				visit(0, data, *room)
				done = at
			}
		}
	}
}

// bsonValue returns where the number of the element at an offset starts, or zero if there is none.
func bsonValue(data []byte, at int) int {
	if at >= len(data) || data[at] != 1 {
		return 0
	}
	end := at + 1
	for end < min(len(data), at+7) && data[end]-'0' < 10 {
		end++
	}
	if end == at+1 || end+9 > len(data) || data[end] != 0 {
		return 0
	}
	return end + 1
}
