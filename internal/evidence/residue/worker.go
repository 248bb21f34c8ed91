package residue

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// worker searches blocks on one core.
type worker struct {
	*scan
	// regions has one for each depth: JSON inside a JSON string is escaped twice, and may be in UTF-16 or base64.
	regions [3]codec.Region
	numbers numberReader
	folded  fold.Buffer
	finder  *keyed.Finder
	// digestsOnly leaves the deleted texts out of the search.
	digestsOnly bool
	// repeats counts how often the latest windows are among the sightings of the job in hand.
	repeats [1 << 10]repeat
	seen    *sightings
	// left is how much more the job may decompress, and nesting how deep it is in what it has.
	left    int64
	nesting int
}

// locator gives the offset in the file of some of the bytes in hand. isNew is false if they were the same before decoding.
type locator func(at, width int) (offset int64, isNew bool)

type repeat struct{ window, count int32 }

// begin starts the sightings of a job.
func (w *worker) begin() *sightings {
	clear(w.repeats[:])
	w.seen = new(sightings)
	return w.seen
}

var zeros [blockSize]byte

// block searches a window that starts at offset in a file.
func (w *worker) block(in codec.Window, offset int64, layout *Layout) {
	data, s := in.Data[:min(len(in.Data), blockSize)], &w.seen.samples
	if bytes.HasPrefix(zeros[:], data) {
		s.count = len(data) / (4 << 10)
		return // as in a file allocated ahead, or an archive made to expand
	}
	scope := inUTF16
	if slices.ContainsFunc(layout.Blocks, func(b *codec.Block) bool { return b.Spell != nil }) {
		scope |= inBlocks
	}
	locate := func(at, _ int) (int64, bool) { return offset + int64(at), true }
	surveyed := survey.Of(data)
	w.text(surveyed, scope, "", 0, locate)
	w.vectors(surveyed, "", locate)
	if layout.media || layout.whole() != nil {
		return
	}
	s.sample(data[:in.Own], offset)
	in.Starts = surveyed.Rest
	for _, block := range layout.Blocks {
		w.findParts(block, in, offset, s, w.part)
	}
	if len(layout.Blocks) == 0 {
		w.findParts(&codec.Frames, in, offset, s, w.part)
	}
}

// vectors searches data for the deleted vectors, and for a control.
func (w *worker) vectors(data survey.Map, encoding string, locate locator) {
	if w.digestsOnly {
		return
	}
	place := func(at int, form string) (int64, string) {
		offset, _ := locate(at, 0)
		if encoding != "" {
			form = encoding + " " + form
		}
		return offset, form
	}
	w.numbers.find(w.deleted.vectors, data, func(p piece, form string) {
		offset, form := place(p.at, form)
		w.seen.pieces = append(w.seen.pieces, pieceSighting{p, offset, form})
	})
	w.seekVectors(data, place)
	if c := w.controls; !c.vectorFound.Load() {
		w.numbers.find(c.vectors, data, func(piece, string) { c.vectorFound.Store(true) })
	}
}

// text searches data, as it is and folded, and then what its escapes decode to.
func (w *worker) text(surveyed survey.Map, in scope, encoding string, depth int, locate locator) {
	data := surveyed.Data
	w.windows(surveyed, in, encoding, locate)
	w.seek(surveyed, func(m keyed.Match) { w.sight(m, m.At, m.At+m.Size, len(data), encoding, locate) })
	w.folded.Changes(surveyed, w.reach, func() {
		folded := survey.Whole(w.folded.Text)
		source := func(at int) int { return min(w.folded.Offset(at), len(data)) }
		w.windows(folded, 0, encoding, func(at, width int) (int64, bool) { return locate(source(at), source(at+width)-source(at)) })
		w.seek(folded, func(m keyed.Match) {
			if w.folded.NearChange(m.At, m.Size) {
				w.sight(m, source(m.At), source(m.At+m.Size), len(data), encoding, locate)
			}
		})
	})
	if depth == len(w.regions) {
		return
	}
	u := &w.regions[depth]
	locateDecoded := func(at, width int) (int64, bool) {
		start, end := u.Offset(at), u.Offset(at+width)
		offset, _ := locate(start, end-start)
		return offset, end-start != width || end > len(data) || !bytes.Equal(data[start:end], u.Text[at:at+width])
	}
	for _, spelling := range codec.Texts {
		if spelling.Undo == nil {
			continue
		}
		spelling.Undo(surveyed, u, func() {
			if name := cmp.Or(encoding, spelling.Name); spelling.Binary {
				w.decoded(u.Text, name, u.Single, depth+1, locateDecoded)
			} else {
				w.text(survey.Of(u.Text), 0, name, depth+1, locateDecoded)
			}
		})
	}
}

// windows notes the windows of the deleted texts that data holds as it is, and any control.
func (w *worker) windows(data survey.Map, in scope, encoding string, locate locator) {
	if w.digestsOnly {
		return
	}
	x := w.deleted.texts
	x.find(data, in, func(window int32, at, width int) {
		// A phrase can fill a file. A few sightings show its places, and one is enough of a common one.
		const few = 16
		owner := x.windows.owner(window)
		if owner == shared {
			return
		}
		last := &w.repeats[window%int32(len(w.repeats))]
		if last.window != window {
			*last = repeat{window: window}
		}
		if last.count == few || owner == common && last.count > 0 {
			return
		}
		if offset, isNew := locate(at, width); isNew {
			last.count++
			w.seen.addWindow(window, run{owner, 1, offset, encoding})
		}
	})
	w.controls.findTexts(data, in)
}
