package residue

import (
	"runtime"
	"sync"
)

// mask marks the windows that a survivor has, at the latest when the index is sealed.
func (x *textIndex) mask(survivor string) {
	const batchBytes = 1 << 20
	if len(x.texts) == 0 || len(survivor) < MinText {
		return
	}
	x.survivors = append(x.survivors, survivor)
	if x.survivorBytes += len(survivor); x.survivorBytes >= batchBytes {
		x.maskBatch()
	}
}

// maskBatch sifts the survivors on all cores, since few have a window that is not yet marked.
func (x *textIndex) maskBatch() {
	unmarked := func(owner int32) bool { return owner != shared }
	matters := make([]bool, len(x.survivors))
	var group sync.WaitGroup
	for core, cores := 0, runtime.GOMAXPROCS(0); core < cores; core++ {
		group.Go(func() {
			var text []byte
			for i := core; i < len(x.survivors); i += cores {
				visit := func(window int32, _, _ int) { matters[i] = matters[i] || unmarked(x.owners[window]) }
				text = append(text[:0], x.survivors[i]...)
				x.find(text, 0, visit)
				x.find(lowerCase(text), 0, visit)
			}
		})
	}
	group.Wait()
	for i, survivor := range x.survivors {
		if matters[i] {
			x.claim(survivor, unmarked, shared)
			x.masked = true
		}
	}
	x.survivors, x.survivorBytes = x.survivors[:0], 0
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

// seal drops the masked windows from the filters, so that wording which all records share does not slow the scan.
func (x *textIndex) seal() {
	if x.maskBatch(); x.masked {
		x.masked = false
		x.buildFilters()
	}
}
