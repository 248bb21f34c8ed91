package residue

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
)

// A window's owner is the index of the one text that has it, or one of these.
const (
	// common marks a window that several deleted texts have.
	common = -1
	// shared marks a window that a survivor has, which is no evidence.
	shared = -2
)

// textIndex finds the windows of some texts.
type textIndex struct {
	texts []*text
	// tooShort lists the items that have no window.
	tooShort []int
	// unowning lists the texts whose every window another text has too.
	unowning []*text

	windows map[uint64]int32 // by hash
	owners  []int32          // by window

	// The survivors of these two batches wait to be masked.
	filling, sifting *batch
	// stale says that the filters still have masked windows, and wasted how often one was seen.
	stale  bool
	wasted int

	// utf8 has the narrow windows, and long the wide ones in UTF-8.
	utf8, long, utf16, blocks sieve
	// short holds the first grams of the forms that are matched whole.
	short filter
	// widths has, for the hash of the start of a form that is matched whole, a bit for each width.
	widths map[uint64]uint64
}

// text is what one or more items say.
type text struct {
	value string
	items []int
	forms []indexedForm
}

type indexedForm struct {
	form
	// windows leaves a negative number for a monotonous one.
	windows []int32
}

func newTextIndex(items []Item) *textIndex {
	x := &textIndex{
		windows: map[uint64]int32{}, filling: new(batch), sifting: new(batch),
		utf8: sieve{width: narrow}, long: sieve{width: wide}, utf16: sieve{width: wide, lanes: 0xE000E000E000E000}, blocks: sieve{width: wide},
	}
	byValue := map[string]*text{}
	for i, item := range items {
		switch t := byValue[item.Text]; {
		case item.Text == "":
		case len(item.Text) < MinText:
			x.tooShort = append(x.tooShort, i)
		case t != nil:
			t.items = append(t.items, i)
		default:
			byValue[item.Text] = x.add(item.Text, i)
		}
	}
	x.buildFilters()
	for i, t := range x.texts {
		x.claim(t.value, func(owner int32) bool { return owner != int32(i) }, common)
	}
	for _, t := range x.texts {
		if !slices.ContainsFunc(t.forms[0].windows, func(window int32) bool { return window >= 0 && x.owners[window] >= 0 }) {
			x.unowning = append(x.unowning, t)
		}
	}
	return x
}

func (x *textIndex) add(value string, item int) *text {
	t := &text{value: value, items: []int{item}}
	for f, data := range forms(value) {
		indexed := indexedForm{form: f}
		for _, start := range f.starts() {
			indexed.windows = append(indexed.windows, x.window(data[start:start+f.width]))
		}
		if s := x.sieve(f); s != nil {
			s.reserve(data, len(indexed.windows))
		}
		t.forms = append(t.forms, indexed)
	}
	x.texts = append(x.texts, t)
	return t
}

// window returns the number of a window of the text that is being added.
func (x *textIndex) window(data []byte) int32 {
	if keyed.Monotonous(data) {
		return -1
	}
	h := hashWindow(data)
	id, known := x.windows[h]
	if !known {
		id = int32(len(x.owners))
		x.windows[h], x.owners = id, append(x.owners, int32(len(x.texts)))
	}
	return id
}

// counts reports whether finding the window would be evidence.
func (x *textIndex) counts(window int32) bool { return window >= 0 && x.owners[window] != shared }

// sieve returns the one that finds the windows of a form, or nil if the form is matched whole.
func (x *textIndex) sieve(f form) *sieve {
	switch {
	case f.width == narrow:
		return &x.utf8
	case f.width != wide:
		return nil
	case f.scope == inBlocks:
		return &x.blocks
	case f.scope == 0:
		return &x.long
	}
	return &x.utf16
}

func (x *textIndex) buildFilters() {
	x.utf8.reset()
	x.long.reset()
	x.utf16.reset()
	x.blocks.reset()
	x.short, x.widths = newFilter(8*shortStride*len(x.texts)), map[uint64]uint64{}
	for _, t := range x.texts {
		n := 0
		for f, data := range forms(t.value) {
			x.addToFilters(f, data, t.forms[n].windows)
			n++
		}
	}
}

func (x *textIndex) addToFilters(f form, data []byte, windows []int32) {
	s, nextGram := x.sieve(f), 0
	for i, start := range f.starts() {
		switch {
		case !x.counts(windows[i]):
		case s != nil:
			s.add(data[start:start+f.width], max(nextGram-start, 0))
			nextGram = start + f.width/2 + 1
		default:
			for at := range shortStride {
				x.short.add(hash8(data[at:]))
			}
			x.widths[hashWindow(data[:MinText])] |= 1 << f.width
		}
	}
}

// shortStride leaves a whole gram of eight bytes in any MinText.
const shortStride = 4

// scope says which encodings some bytes may be in, beside UTF-8.
type scope uint8

const (
	inUTF16 scope = 1 << iota
	inBlocks
)

// find visits the windows that data holds.
func (x *textIndex) find(data []byte, in scope, visit func(window int32, at, width int)) {
	sift := func(s *sieve) {
		s.find(data, func(h uint64, at int) {
			if window, ok := x.windows[h]; ok {
				visit(window, at, s.width)
			}
		})
	}
	sift(&x.utf8)
	sift(&x.long)
	if in&inUTF16 != 0 {
		sift(&x.utf16)
	}
	if in&inBlocks != 0 {
		sift(&x.blocks)
	}
	if len(x.widths) > 0 {
		x.findShort(data, visit)
	}
}

func (x *textIndex) findShort(data []byte, visit func(int32, int, int)) {
	for p := 0; p+8 <= len(data); p += shortStride {
		if !x.short.has(hash8(data[p : p+8])) {
			continue
		}
		for at := max(p-shortStride+1, 0); at <= min(p, len(data)-MinText); at++ {
			for widths := x.widths[hashWindow(data[at:at+MinText])]; widths != 0; widths &= widths - 1 {
				if width := bits.TrailingZeros64(widths); at+width <= len(data) {
					if window, ok := x.windows[hashWindow(data[at:at+width])]; ok {
						visit(window, at, width)
					}
				}
			}
		}
	}
}

func (x *textIndex) holds(value string) (whole bool) {
	if len(x.texts) == 0 {
		return false
	}
	tried, folded := map[int32]bool{}, fold.Text(value)
	within := func(t *text) bool { return strings.Contains(folded, fold.Text(t.value)) }
	x.find([]byte(folded), 0, func(window int32, _, _ int) {
		if owner := x.owners[window]; !whole && !tried[owner] {
			tried[owner] = true
			whole = owner >= 0 && within(x.texts[owner]) || owner == common && slices.ContainsFunc(x.unowning, within)
		}
	})
	return whole
}

func (x *textIndex) distinct(t *text) bool { return slices.ContainsFunc(t.forms[0].windows, x.counts) }

func (x *textIndex) indistinct() []int {
	items := slices.Clone(x.tooShort)
	for _, t := range x.texts {
		if !x.distinct(t) {
			items = append(items, t.items...)
		}
	}
	slices.Sort(items)
	return items
}
