package residue

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// batch is some survivors. Few have a window that is not yet marked, so they
// are sifted in the background, while the next batch is being read.
type batch struct {
	texts []string
	bytes int

	sifted sync.WaitGroup
	// matters marks the texts that have an unmarked window, and wasted counts the sightings of marked ones.
	matters []bool
	wasted  atomic.Int64
}

// mask marks the windows that a survivor has, at the latest when the index is sealed.
func (x *textIndex) mask(survivor string) {
	const batchBytes = 1 << 20
	if len(x.texts) == 0 || len(survivor) < MinText {
		return
	}
	x.filling.texts = append(x.filling.texts, survivor)
	if x.filling.bytes += len(survivor); x.filling.bytes >= batchBytes {
		x.advance()
	}
}

func unmarked(owner int32) bool { return owner != shared }

// advance marks the windows of the batch that has been sifted, and starts on the next.
func (x *textIndex) advance() {
	done := x.sifting
	done.sifted.Wait()
	for i, text := range done.texts {
		if done.matters[i] {
			x.claim(text, unmarked, shared)
			x.stale = true
		}
	}
	// New filters cost about as much as this many sightings for each window.
	const rebuild = 8
	if x.wasted += int(done.wasted.Load()); x.wasted > rebuild*len(x.owners) {
		x.refresh()
	}
	x.sifting, x.filling = x.filling, new(batch)
	x.sift(x.sifting)
}

func (x *textIndex) sift(b *batch) {
	b.matters = make([]bool, len(b.texts))
	var next atomic.Int64
	const share = 32
	for range min(runtime.GOMAXPROCS(0), len(b.texts)) {
		b.sifted.Go(func() {
			var text []byte
			var wasted int64
			for from := 0; from < len(b.texts); {
				from = int(next.Add(share)) - share
				for i := from; i < min(from+share, len(b.texts)); i++ {
					visit := func(window int32, _, _ int) {
						if unmarked(x.owners[window]) {
							b.matters[i] = true
						} else {
							wasted++
						}
					}
					text = append(text[:0], b.texts[i]...)
					x.find(text, 0, visit)
					x.find(lowerCase(text), 0, visit)
				}
			}
			b.wasted.Add(wasted)
		})
	}
}

// claim gives a new owner to the windows of value whose present one is wanted.
func (x *textIndex) claim(value string, wanted func(owner int32) bool, owner int32) {
	met := false
	visit := func(window int32, _, _ int) {
		if wanted(x.owners[window]) {
			x.owners[window], met = owner, true
		}
	}
	for f, data := range forms(value) {
		// What has nothing in common in UTF-8 has nothing in any other form.
		if !met && f.encoding != plain && f.encoding != lowerCased {
			break
		}
		x.find(data, inUTF16|inPglz, visit)
	}
}

// refresh drops the masked windows from the filters, so that wording which all records share does not slow the search.
func (x *textIndex) refresh() {
	if x.stale {
		x.buildFilters()
	}
	x.stale, x.wasted = false, 0
}

// seal masks the survivors that still wait.
func (x *textIndex) seal() {
	x.advance()
	x.advance()
	x.refresh()
}
