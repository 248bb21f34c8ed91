package residue

import (
	"bytes"
	"cmp"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
)

// worker searches blocks on one core.
type worker struct {
	*scan
	// regions has one for each depth: JSON inside a JSON string is escaped twice.
	regions [2]codec.Region
	numbers numberReader
	folded  fold.Buffer
	finder  *keyed.Finder
	// digestsOnly leaves the deleted texts out of the search.
	digestsOnly bool
	// repeats counts how often each window is among the sightings of the job in hand.
	repeats []uint8
	seen    *sightings
}

// begin starts the sightings of a job.
func (w *worker) begin() *sightings {
	if w.seen == nil {
		w.repeats = make([]uint8, len(w.deleted.texts.owners))
	} else {
		for _, s := range w.seen.windows {
			w.repeats[s.window] = 0
		}
	}
	w.seen = new(sightings)
	return w.seen
}

// sightings is what one job saw.
type sightings struct {
	windows []windowSighting
	pieces  []pieceSighting
	needles []needleSighting
}

type windowSighting struct {
	window int32
	offset int64
	// encoding is what was undone to see it, if anything.
	encoding string
}

type pieceSighting struct {
	piece
	offset   int64
	encoding string
}

// block searches the bytes that start at offset in a file.
func (w *worker) block(data []byte, offset int64, blocks []*codec.Block) {
	if bytes.Count(data, []byte{0}) == len(data) {
		return // as in a file allocated ahead, or an archive made to expand
	}
	in := inUTF16
	if len(blocks) > 0 {
		in |= inBlocks
	}
	w.text(data, in, "", 0, func(at, _ int) (int64, bool) { return offset + int64(at), true })
	w.numbers.find(w.deleted.vectors, data, func(p piece, encoding string) {
		w.seen.pieces = append(w.seen.pieces, pieceSighting{p, offset + int64(p.at), encoding})
	})
	w.seekVectors(data, func(at int, form string) (int64, string) { return offset + int64(at), form })
	if !w.vectorControl.Load() {
		w.numbers.find(w.controls.vectors, data, func(piece, string) { w.vectorControl.Store(true) })
	}
	for _, block := range blocks {
		block.Find(data, func(start int, value []byte) {
			w.text(value, 0, block.Name, 0, func(int, int) (int64, bool) { return offset + int64(start), true })
			w.numbers.find(w.deleted.vectors, value, func(p piece, _ string) {
				w.seen.pieces = append(w.seen.pieces, pieceSighting{p, offset + int64(start), block.Name})
			})
			w.seekVectors(value, func(int, string) (int64, string) { return offset + int64(start), block.Name })
		})
	}
}

// text searches data, as it is and folded, and then what its escapes decode to. locate gives a
// window's offset in the file, unless the window was seen before decoding too.
func (w *worker) text(data []byte, in scope, encoding string, depth int, locate func(at, width int) (int64, bool)) {
	w.windows(data, in, encoding, locate)
	w.seek(data, func(at int) int { return at }, len(data), encoding, locate)
	w.folded.Stretches(data, func() {
		source := func(at int) int { return min(w.folded.Offset(at), len(data)) }
		w.windows(w.folded.Text, 0, encoding, func(at, width int) (int64, bool) { return locate(source(at), source(at+width)-source(at)) })
		w.seek(w.folded.Text, source, len(data), encoding, locate)
	})
	if depth == len(w.regions) {
		return
	}
	u := &w.regions[depth]
	locateDecoded := func(at, width int) (int64, bool) {
		start, end := u.Offset(at), u.Offset(at+width)
		offset, _ := locate(start, end-start)
		return offset, end-start != width
	}
	for _, spelling := range codec.Texts {
		if spelling.Undo != nil {
			spelling.Undo(data, u, func() { w.text(u.Text, 0, cmp.Or(encoding, spelling.Name), depth+1, locateDecoded) })
		}
	}
}

// windows notes the windows of the deleted texts that data holds as it is, and any control.
func (w *worker) windows(data []byte, in scope, encoding string, locate func(at, width int) (int64, bool)) {
	if w.digestsOnly {
		return
	}
	x := w.deleted.texts
	x.find(data, in, func(window int32, at, width int) {
		// A phrase can fill a file. A few sightings show its places, and one is enough of a common one.
		const few = 16
		if owner, repeats := x.owners[window], w.repeats[window]; owner == shared || repeats == few || owner == common && repeats > 0 {
			return
		}
		if offset, isNew := locate(at, width); isNew {
			w.repeats[window]++
			w.seen.windows = append(w.seen.windows, windowSighting{window, offset, encoding})
		}
	})
	if !w.textControl.Load() {
		w.controls.texts.find(data, in, func(int32, int, int) { w.textControl.Store(true) })
	}
}
