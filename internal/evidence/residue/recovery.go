package residue

import (
	"sync"
)

// recovery is how much of one form a file holds.
type recovery struct {
	encoding string
	share    float64
	// own is set if the windows found single this text out from all others, deleted or not.
	own bool
	// run is the longest stretch found, in bytes.
	run int
	// first is the lowest offset in the file of a common window, or negative.
	first int64
}

// weighAll weighs some texts, on all cores.
func (x *textIndex) weighAll(texts []int32, seen *tally) []recovery {
	const share = 1024
	all := make([]recovery, len(texts))
	var shares sync.WaitGroup
	for from := 0; from < len(texts); from += share {
		shares.Go(func() {
			for i := from; i < min(from+share, len(texts)); i++ {
				all[i] = x.weigh(x.texts[texts[i]], seen)
			}
		})
	}
	shares.Wait()
	return all
}

// weigh compares the windows that were seen with each form of a text.
func (x *textIndex) weigh(t text, seen *tally) (best recovery) {
	for _, f := range t.forms() {
		if r := x.weighForm(f, seen); r.own && !best.own || r.own == best.own && r.share > best.share {
			best = r
		}
	}
	return best
}

func (x *textIndex) weighForm(f form, seen *tally) recovery {
	// Each byte collects what the windows over it are.
	const counting, found, own, ownFound, foreign = 1, 2, 4, 8, 16
	marks := make([]uint8, len(f.data))
	var windows [foreign << 1]int
	r := recovery{encoding: f.encoding, first: -1}
	some := false
	for start, window := range x.numbers(f) {
		var mark uint8
		switch owner, ok := x.windows.owner(window), seen.windows.has(window); {
		case owner == shared:
			mark = foreign
		case owner == common && ok:
			mark, r.first = counting|foreign|found, earlier(r.first, seen.common[window])
		case owner == common:
			mark = counting | foreign
		case ok:
			mark = counting | own | found | ownFound
		default:
			mark = counting | own
		}
		some = some || mark&found != 0
		windows[mark]++
		marks[start] |= mark
	}
	if !some {
		return recovery{}
	}
	spread(marks, f.width)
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

// spread adds each mark to those that follow it, width in all.
func spread(marks []uint8, width int) {
	for done := 1; done < width; done *= 2 {
		by := min(done, width-done)
		for at := len(marks) - 1; at >= by; at-- {
			marks[at] |= marks[at-by]
		}
	}
}

// earlier returns the lower of two offsets, of which a negative one is unknown.
func earlier(a, b int64) int64 {
	if a < 0 || b < 0 {
		return max(a, b)
	}
	return min(a, b)
}
