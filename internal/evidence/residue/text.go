package residue

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// textIndex finds the windows of some texts.
type textIndex struct {
	texts []text
	// tooShort lists the items that have no window.
	tooShort []int
	// unowning lists the texts that, in one of their forms, have no window to themselves.
	unowning []int32
	// indistinct lists, in order, the items that are too short or have only windows that a survivor has.
	indistinct []int

	windows windowTable

	// The survivors of these two batches wait to be masked.
	filling, sifting *batch
	// stale says that the filters still have masked windows, and wasted how often one was seen.
	stale  bool
	wasted int

	// unreviewed says that windows have been masked since the last review.
	unreviewed bool

	// utf8 has the narrow windows, and long the wide ones in UTF-8.
	utf8, long, utf16, blocks sieve
	short                     shortSieve
}

// text is what one or more items say.
type text struct {
	value string
	items []int
	// others has the forms but the plain one.
	others []form
}

func (t text) forms() []form { return append([]form{plainForm(t.value)}, t.others...) }

func newTextIndex(items []Item) *textIndex {
	x := &textIndex{
		filling: new(batch), sifting: new(batch),
		utf8: sieve{width: narrow}, long: sieve{width: wide}, utf16: sieve{width: wide}, blocks: sieve{width: wide},
	}
	x.collect(items)
	x.windows = newWindowTable(x.reserve())
	var filters sync.WaitGroup
	filters.Go(func() { x.buildFilters(1, func(uint64) bool { return true }) })
	var hashes []uint64
	for i, t := range x.texts {
		for _, f := range t.forms() {
			hashes = hashes[:0]
			for _, window := range f.windows() {
				hashes = append(hashes, hashWindow(window))
			}
			x.windows.add(hashes, int32(i))
		}
	}
	filters.Wait()
	// Windows that are spaced out, or of another width, may lie in a text without being among its own.
	for i, t := range x.texts {
		in := inUTF16 | inBlocks
		if len(t.value) < LongText {
			in |= withoutNarrow
		}
		for _, f := range t.forms() {
			x.claim(f.data, in, func(owner int32) bool { return owner != int32(i) }, common)
		}
	}
	x.review()
	return x
}

// collect makes one text of the items that say the same.
func (x *textIndex) collect(items []Item) {
	byHash, all := make(map[uint64]int32, len(items)), make([]int, len(items))
	x.texts = make([]text, 0, len(items))
	for i, item := range items {
		hash := xxh3.HashString(item.Text)
		switch t, known := byHash[hash]; {
		case item.Text == "":
		case len(item.Text) < MinText:
			x.tooShort = append(x.tooShort, i)
		case known && x.texts[t].value == item.Text:
			x.texts[t].items = append(x.texts[t].items, i)
		default:
			all[i], byHash[hash] = i, int32(len(x.texts))
			x.texts = append(x.texts, text{item.Text, all[i : i+1 : i+1], slices.Collect(otherForms(item.Text))})
		}
	}
}

// widest returns the width of the widest window in UTF-8.
func (x *textIndex) widest() int {
	if x.long.windowCount > 0 {
		return wide
	}
	return narrow
}

// numbers yields the offset and the number of each window of one of the index's forms.
func (x *textIndex) numbers(f form) iter.Seq2[int, int32] {
	return func(yield func(int, int32) bool) {
		var hashes [32]uint64
		var starts [len(hashes)]int
		n := 0
		flush := func() bool {
			x.windows.fetch(hashes[:n])
			for i, h := range hashes[:n] {
				if window, _ := x.windows.find(h); !yield(starts[i], window) {
					return false
				}
			}
			n = 0
			return true
		}
		for start, data := range f.windows() {
			hashes[n], starts[n] = hashWindow(data), start
			if n++; n == len(hashes) && !flush() {
				return
			}
		}
		flush()
	}
}

// hasWindow reports whether a form has one whose owner is wanted.
func (x *textIndex) hasWindow(f form, wanted func(owner int32) bool) bool {
	for _, data := range f.windows() {
		if window, _ := x.windows.find(hashWindow(data)); wanted(x.windows.owner(window)) {
			return true
		}
	}
	return false
}

// review finds the texts that are unowning or indistinct, now that windows have changed hands.
func (x *textIndex) review() {
	x.unowning, x.indistinct = nil, slices.Clone(x.tooShort)
	for i, t := range x.texts {
		if !slices.ContainsFunc(t.forms(), func(f form) bool { return !x.hasWindow(f, func(owner int32) bool { return owner >= 0 }) }) {
			continue
		}
		if x.unowning = append(x.unowning, int32(i)); !x.distinct(t) {
			x.indistinct = append(x.indistinct, t.items...)
		}
	}
	slices.Sort(x.indistinct)
	x.unreviewed = false
}

// find visits the windows that data holds.
func (x *textIndex) find(data survey.Map, in scope, visit func(window int32, at, width int)) {
	sift := func(s *sieve) { s.find(data, x.windows, visit) }
	if in&withoutNarrow == 0 {
		sift(&x.utf8)
	}
	sift(&x.long)
	if in&inUTF16 != 0 {
		sift(&x.utf16)
	}
	if in&inBlocks != 0 {
		sift(&x.blocks)
	}
	x.short.find(data, x.windows, visit)
}

func (x *textIndex) holds(value string) (whole bool) {
	if len(x.texts) == 0 {
		return false
	}
	tried, folded := map[int32]bool{}, fold.Text(value)
	within := func(i int32) bool { return strings.Contains(folded, fold.Text(x.texts[i].value)) }
	x.find(survey.Whole([]byte(folded)), 0, func(window int32, _, _ int) {
		if owner := x.windows.owner(window); !whole && !tried[owner] {
			tried[owner] = true
			whole = owner >= 0 && within(owner) || owner == common && slices.ContainsFunc(x.unowning, within)
		}
	})
	return whole
}

func (x *textIndex) distinct(t text) bool { return x.hasWindow(plainForm(t.value), unmarked) }
