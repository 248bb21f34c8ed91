package residue

import (
	"sync"
	"sync/atomic"

	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// batch is some survivors. Few have a window that is not yet marked, so they
// are sifted in the background, while the next batch is being read.
type batch struct {
	// texts holds the survivors end to end, and bounds the start and the end of each.
	texts  []byte
	bounds [][2]int

	sifted sync.WaitGroup
	// matters marks the texts that have an unmarked window, and wasted counts the sightings of marked ones.
	matters []bool
	wasted  atomic.Int64
}

func (b *batch) text(i int) []byte { return b.texts[b.bounds[i][0]:b.bounds[i][1]] }

// mask marks the windows that a survivor has, at the latest when the index is sealed.
func (x *textIndex) mask(survivor string) {
	const batchBytes = 1 << 20
	if len(x.texts) == 0 || len(survivor) < MinText {
		return
	}
	b := x.filling
	b.bounds = append(b.bounds, [2]int{len(b.texts), len(b.texts) + len(survivor)})
	if b.texts = append(b.texts, survivor...); len(b.texts) >= batchBytes {
		x.advance()
	}
}

func unmarked(owner int32) bool { return owner != shared }

// advance marks the windows of the batch that has been sifted, and starts on the next.
func (x *textIndex) advance() {
	done := x.sifting
	done.sifted.Wait()
	for i, matters := range done.matters {
		if matters {
			x.share(string(done.text(i)))
			x.stale, x.unreviewed = true, true
		}
	}
	// New filters cost about as much as this many sightings for each window.
	const rebuild = 8
	if x.wasted += int(done.wasted.Load()); x.wasted > rebuild*len(x.windows) {
		x.refresh()
	}
	x.sifting, x.filling = x.filling, &batch{texts: done.texts[:0], bounds: done.bounds[:0]}
	x.sift(x.sifting)
}

func (x *textIndex) sift(b *batch) {
	b.matters = make([]bool, len(b.bounds))
	// Small shares keep all cores busy although one is also reading.
	const share = 128
	for from := 0; from < len(b.bounds); from += share {
		b.sifted.Go(func() {
			var wasted int64
			var folded fold.Buffer
			for i := from; i < min(from+share, len(b.bounds)); i++ {
				visit := func(window int32, _, _ int) {
					if unmarked(x.windows.owner(window)) {
						b.matters[i] = true
					} else {
						wasted++
					}
				}
				text := survey.Whole(b.text(i))
				x.find(text, 0, visit)
				folded.Changes(text, wide, func() { x.find(survey.Whole(folded.Text), 0, visit) })
			}
			b.wasted.Add(wasted)
		})
	}
}

// share marks the windows of a survivor, in all of its forms.
func (x *textIndex) share(survivor string) {
	x.claim([]byte(survivor), inUTF16|inBlocks, unmarked, shared)
	for f := range otherForms(survivor) {
		x.claim(f.data, inUTF16|inBlocks, unmarked, shared)
	}
}

// claim gives a new owner to the windows in data whose present one is wanted.
func (x *textIndex) claim(data []byte, in scope, wanted func(owner int32) bool, owner int32) {
	x.find(survey.Whole(data), in, func(window int32, _, _ int) {
		if wanted(x.windows.owner(window)) {
			x.windows.give(window, owner)
		}
	})
}

// refresh drops the masked windows from the filters, so that wording which all records share does not slow the search.
func (x *textIndex) refresh() {
	if x.stale {
		x.buildFilters(x.windows.share(unmarked), func(h uint64) bool {
			window, _ := x.windows.find(h)
			return unmarked(x.windows.owner(window))
		})
	}
	x.stale, x.wasted = false, 0
}

// seal masks the survivors that still wait.
func (x *textIndex) seal() {
	x.advance()
	x.advance()
	// Where few masked windows were met, new filters would cost more than they save.
	const rebuildShare = 4
	if x.wasted > len(x.windows)/rebuildShare {
		x.refresh()
	}
	if x.unreviewed {
		x.review()
	}
}
