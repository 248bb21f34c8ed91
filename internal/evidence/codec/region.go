package codec

import "sort"

// Region is a stretch of a file, decoded.
type Region struct {
	Text []byte
	// Single says that it is one value from its start to its end, and not several in a row.
	Single bool
	// anchors pairs positions in Text with their offsets in the file.
	anchors [][2]int
	// stretch is how many bytes of the file make three of Text, after an anchor.
	stretch int
}

// margin is how much of what surrounds a region goes with it: the widest piece that is searched for.
const margin = 64

// Offset returns where a position in the text lies in the file.
func (r *Region) Offset(at int) int {
	anchor := r.anchors[sort.Search(len(r.anchors), func(i int) bool { return r.anchors[i][0] > at })-1]
	return anchor[1] + (at-anchor[0])*r.stretch/3
}

func (r *Region) reset(stretch int) {
	*r = Region{Text: r.Text[:0], anchors: r.anchors[:0], stretch: stretch}
}

// anchor says that what is added next lies at an offset.
func (r *Region) anchor(offset int) { r.anchors = append(r.anchors, [2]int{len(r.Text), offset}) }

// flush visits the region, unless it is empty, and empties it.
func (r *Region) flush(visit func()) {
	if len(r.Text) > 0 {
		visit()
	}
	r.reset(r.stretch)
}

// runAround returns the bounds of the run of bytes in a class that has the one at p, which may be empty.
func runAround(data []byte, p int, in *[256]bool) (start, end int) {
	for end = p; end < len(data) && in[data[end]]; {
		end++
	}
	for start = p; end > p && start > 0 && in[data[start-1]]; {
		start--
	}
	return start, end
}

func class(members string) (in [256]bool) {
	for _, c := range []byte(members) {
		in[c] = true
	}
	return in
}
