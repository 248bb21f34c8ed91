package residue

import (
	"bytes"
	"math/bits"
	"slices"
)

// A window's owner is the index of the one text that has it, or one of these.
const (
	// common marks a window that several deleted texts have.
	common = -1
	// shared marks a window that a survivor has, which is no evidence.
	shared = -2
)

// textIndex finds the windows of some texts.
//
// It does not hash the file at every byte. It samples grams so far apart that
// every window still holds one whole, and looks closer only where a gram is known.
type textIndex struct {
	texts []*text
	// tooShort lists the items that have no window.
	tooShort []int

	windows map[uint64]int32 // by hash
	owners  []int32          // by window
	masked  bool

	// Each filter holds both the grams and the windows of one width.
	narrow, wide, short filter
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
	x := &textIndex{windows: map[uint64]int32{}}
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
	return x
}

func (x *textIndex) add(value string, item int) *text {
	t := &text{value: value, items: []int{item}}
	for f, data := range forms(value) {
		indexed := indexedForm{form: f}
		for _, start := range f.starts() {
			indexed.windows = append(indexed.windows, x.window(data[start:start+f.width]))
		}
		t.forms = append(t.forms, indexed)
	}
	x.texts = append(x.texts, t)
	return t
}

// window returns the number of a window of the text that is being added.
func (x *textIndex) window(data []byte) int32 {
	if monotonous(data) {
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

func (x *textIndex) buildFilters() {
	var narrowSize, wideSize, shortSize int
	for _, t := range x.texts {
		for _, f := range t.forms {
			switch f.width {
			case narrow:
				narrowSize += f.size + len(f.windows)
			case wide:
				wideSize += f.size + len(f.windows)
			default:
				shortSize += 4 * shortStride
			}
		}
	}
	x.narrow, x.wide, x.short, x.widths = newFilter(narrowSize), newFilter(wideSize), newFilter(shortSize), map[uint64]uint64{}
	for _, t := range x.texts {
		n := 0
		for f, data := range forms(t.value) {
			x.addToFilters(f, data, t.forms[n].windows)
			n++
		}
	}
}

func (x *textIndex) addToFilters(f form, data []byte, windows []int32) {
	into, nextGram := &x.narrow, 0
	if f.width == wide {
		into = &x.wide
	}
	for i, start := range f.starts() {
		switch {
		case !x.counts(windows[i]):
		case f.width == narrow || f.width == wide:
			into.add(hashWindow(data[start : start+f.width]))
			for nextGram = max(nextGram, start); nextGram+gram <= start+f.width; nextGram++ {
				into.add(hash16(data[nextGram:]))
			}
		default:
			for at := range shortStride {
				x.short.add(hash8(data[at:]))
			}
			x.widths[hashWindow(data[:MinText])] |= 1 << f.width
		}
	}
}

// mask marks the windows that a survivor has.
func (x *textIndex) mask(survivor string) {
	x.masked = x.claim(survivor, func(int32) bool { return true }, shared) || x.masked
}

// claim gives a new owner to the windows of value whose present one is wanted, and reports whether it met any.
func (x *textIndex) claim(value string, wanted func(owner int32) bool, owner int32) (met bool) {
	if len(x.texts) == 0 || len(value) < MinText {
		return false
	}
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
		x.find(data, visit)
	}
	return met
}

// seal drops the masked windows from the filters, so that wording which all records share does not slow the scan.
func (x *textIndex) seal() {
	if x.masked {
		x.masked = false
		x.buildFilters()
	}
}

const (
	gram = 16
	// shortStride leaves a whole gram of eight bytes in any MinText.
	shortStride = 4
)

// find visits the windows that data holds.
func (x *textIndex) find(data []byte, visit func(window int32, at, width int)) {
	if len(x.texts) == 0 {
		return
	}
	x.findWidth(&x.narrow, narrow, data, visit)
	x.findWidth(&x.wide, wide, data, visit)
	if len(x.widths) > 0 {
		x.findShort(data, visit)
	}
}

func (x *textIndex) findWidth(f *filter, width int, data []byte, visit func(int32, int, int)) {
	stride := width - gram
	known := func(at int) bool { return at >= 0 && at+gram <= len(data) && f.has(hash16(data[at:])) }
	for p := 0; p+gram <= len(data); p += stride {
		if !f.has(hash16(data[p : p+gram])) {
			continue
		}
		// A window around this gram also holds the one half a stride before, or after.
		first, last := p-stride+1, p
		if !known(p - stride/2) {
			first = p - stride/2 + 1
		}
		if !known(p + stride/2) {
			last = p - stride/2
		}
		for at := max(first, 0); at <= min(last, len(data)-width); at++ {
			if h := hashWindow(data[at : at+width]); f.has(h) {
				if window, ok := x.windows[h]; ok {
					visit(window, at, width)
				}
			}
		}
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

func (x *textIndex) holds(data []byte) (whole bool) {
	var tried []int32
	x.find(data, func(window int32, _, _ int) {
		if owner := x.owners[window]; !whole && !slices.Contains(tried, owner) {
			tried = append(tried, owner)
			within := func(t *text) bool { return bytes.Contains(data, []byte(t.value)) }
			whole = owner >= 0 && within(x.texts[owner]) || owner == common && slices.ContainsFunc(x.texts, within)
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

func (x *textIndex) searchable() (n int) {
	for _, t := range x.texts {
		if x.distinct(t) {
			n++
		}
	}
	return n
}
