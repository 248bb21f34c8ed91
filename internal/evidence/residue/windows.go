package residue

import (
	"math/bits"
	"runtime"
)

// A window's owner is the index of the one text that has it, or one of these.
const (
	// common marks a window that several deleted texts have.
	common = -1
	// shared marks a window that a survivor has, which is no evidence.
	shared = -2
)

// windowTable has the owner of each window, by its hash. A text has about as many windows as bytes, so each
// gets just one word: a part of its hash, and its owner. A window's number is its place in the table.
type windowTable []uint64

const (
	// ownerBits has room for four million texts.
	ownerBits = 22
	ownerMask = 1<<ownerBits - 1
	// ownerBias keeps every owner above zero, which marks an empty place.
	ownerBias = 1 - shared
)

// newWindowTable makes room for n windows.
func newWindowTable(n int) windowTable { return make(windowTable, n+n/4+1) }

func (t windowTable) home(h uint64) int {
	place, _ := bits.Mul64(h, uint64(len(t)))
	return int(place)
}

// find returns the number of a window, or else the empty place where it would go.
func (t windowTable) find(h uint64) (window int32, known bool) {
	i := t.home(h)
	for t[i] != 0 && t[i]&^ownerMask != h<<ownerBits {
		if i++; i == len(t) {
			i = 0
		}
	}
	return int32(i), t[i] != 0
}

// fetch brings the places of some hashes into the cache. In a loop of their own, the misses overlap.
func (t windowTable) fetch(hashes []uint64) {
	var taken uint64
	for _, h := range hashes {
		taken |= t[t.home(h)]
	}
	runtime.KeepAlive(taken) // or the compiler would leave the reading out
}

// add gives the windows to a text. One that another text has too becomes common.
func (t windowTable) add(hashes []uint64, owner int32) {
	t.fetch(hashes)
	for _, h := range hashes {
		if window, known := t.find(h); !known {
			t[window] = h<<ownerBits | uint64(owner+ownerBias)
		} else if t.owner(window) != owner {
			t.give(window, common)
		}
	}
}

func (t windowTable) owner(window int32) int32 { return int32(t[window]&ownerMask) - ownerBias }

func (t windowTable) give(window, owner int32) {
	t[window] = t[window]&^ownerMask | uint64(owner+ownerBias)
}

// share returns that of the windows whose owner is wanted.
func (t windowTable) share(wanted func(owner int32) bool) float64 {
	all, some := 0, 0
	for window, place := range t {
		if place != 0 {
			if all++; wanted(t.owner(int32(window))) {
				some++
			}
		}
	}
	return float64(some) / float64(max(all, 1))
}

// windowSet is some windows of a table. It has a bit for each, in pages that are made when first needed.
type windowSet []*[pageWindows / 64]uint64

const pageWindows = 4096

func newWindowSet(of windowTable) windowSet { return make(windowSet, len(of)/pageWindows+1) }

// add reports whether the window is new.
func (s windowSet) add(window int32) bool {
	if s.has(window) {
		return false
	}
	page := &s[window/pageWindows]
	if *page == nil {
		*page = new([pageWindows / 64]uint64)
	}
	(*page)[window%pageWindows/64] |= 1 << (window & 63)
	return true
}

func (s windowSet) has(window int32) bool {
	page := s[window/pageWindows]
	return page != nil && page[window%pageWindows/64]>>(window&63)&1 != 0
}
