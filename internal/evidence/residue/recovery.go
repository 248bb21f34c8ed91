package residue

import "slices"

// recovery is how much of one form a file holds.
type recovery struct {
	encoding string
	share    float64
	// own is set if the windows found single this text out from all others, deleted or not.
	own bool
	// run is the longest stretch found, in bytes.
	run int
	// first is the lowest offset of a window in the file.
	first int64
}

// weigh compares the windows that were seen, each with its first offset, with each form of a text.
func (x *textIndex) weigh(t *text, seen map[int32]int64) (best recovery) {
	for _, f := range t.forms {
		if !slices.ContainsFunc(f.windows, func(w int32) bool { _, ok := seen[w]; return ok }) {
			continue
		}
		if r := x.weighForm(f, seen); r.own && !best.own || r.own == best.own && r.share > best.share {
			best = r
		}
	}
	return best
}

func (x *textIndex) weighForm(f indexedForm, seen map[int32]int64) recovery {
	// Each byte collects what the windows over it are.
	const counting, found, own, ownFound, foreign = 1, 2, 4, 8, 16
	marks := make([]uint8, f.size)
	var windows [foreign << 1]int
	r := recovery{encoding: f.encoding, first: -1}
	for i, start := range f.starts() {
		var mark uint8
		window := f.windows[i]
		offset, ok := seen[window]
		switch {
		case window < 0:
		case x.owners[window] == shared:
			mark = foreign
		case x.owners[window] == common && ok:
			mark = counting | foreign | found
		case x.owners[window] == common:
			mark = counting | foreign
		case ok:
			mark = counting | own | found | ownFound
		default:
			mark = counting | own
		}
		if ok && (r.first < 0 || offset >= 0 && offset < r.first) {
			r.first = offset
		}
		windows[mark]++
		for at := range f.width {
			marks[start+at] |= mark
		}
	}
	var bytes [len(windows)]int
	run := 0
	for _, mark := range marks {
		bytes[mark]++
		if run++; mark&found == 0 {
			run = 0
		}
		r.run = max(r.run, run)
	}
	sum := func(counts *[len(windows)]int, with, without int) (n int) {
		for mark, count := range counts {
			if mark&with != 0 && mark&without == 0 {
				n += count
			}
		}
		return n
	}
	r.share = float64(sum(&bytes, found, 0)) / float64(sum(&bytes, counting, 0))
	// A window that overhangs common wording by a byte or two can match by chance.
	const convincing = 4
	switch novel := sum(&bytes, own, foreign); {
	case novel >= convincing:
		r.own = sum(&bytes, ownFound, foreign) >= convincing
	case sum(&windows, own, 0) > 0:
		r.own = 3*sum(&windows, ownFound, 0) >= 2*sum(&windows, own, 0)
	default:
		r.own = r.share == 1
	}
	return r
}
