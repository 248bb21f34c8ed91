package residue

import (
	"cmp"
	"io"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

var opaque = codec.Undecoded{Why: "has a stretch that looks compressed or encrypted"}

// undecoded notes what the job in hand could not see into.
func (w *worker) undecoded(u codec.Undecoded) {
	if !slices.Contains(w.seen.undecoded, u) {
		w.seen.undecoded = append(w.seen.undecoded, u)
	}
}

// findParts decodes a window, and hands each part to search. It notes in s where they lie, counted from offset.
func (w *worker) findParts(block *codec.Block, in codec.Window, offset int64, s *samples, search func(codec.Part)) {
	out := codec.Output{Left: w.left, Undecoded: w.undecoded}
	out.Part = func(p codec.Part) {
		p.Start, p.End = offset+p.Start, offset+p.End
		s.decoded = append(s.decoded, span{p.Start, p.End})
		// What lies within the part draws on the same allowance.
		w.left = out.Left
		search(p)
		out.Left = w.left
	}
	block.Find(in, &out)
	w.left = out.Left
}

// part searches a part of a file, all of which counts as lying where the part starts.
func (w *worker) part(p codec.Part) {
	locate := func(int, int) (int64, bool) { return p.Start, true }
	if p.Numbers {
		w.vectors(survey.Of(p.Data), p.Encoding, locate)
	} else {
		w.decoded(p.Data, p.Encoding, true, 0, locate)
	}
}

// decoded searches bytes that have been decoded, and the compressed streams in them. whole says that they belong together.
func (w *worker) decoded(data []byte, encoding string, whole bool, depth int, locate locator) {
	surveyed := survey.Of(data)
	w.text(surveyed, inUTF16, encoding, depth, locate)
	w.vectors(surveyed, encoding, locate)
	var s samples
	if w.nesting++; w.nesting < codec.MaxNesting {
		w.findParts(&codec.Frames, codec.Window{Data: data, Own: len(data), Starts: surveyed.Rest}, 0, &s, func(p codec.Part) {
			offset, _ := locate(int(p.Start), 0)
			w.decoded(p.Data, cmp.Or(encoding, p.Encoding), true, depth, func(int, int) (int64, bool) { return offset, true })
		})
	}
	if w.nesting--; whole && len(data) >= longNoise && !codec.IsMedia(data) {
		var n noise
		s.sample(data, 0)
		if n.add(&s); n.long {
			w.undecoded(opaque)
		}
	}
}

// readParts decodes a file that needs random access, and searches its parts in batches.
func (s *scan) readParts(f *file, block *codec.Block) error {
	var parts []codec.Part
	var data []byte
	var undecoded []codec.Undecoded
	var stopped error
	out := codec.Output{Left: f.at.Account.Most(), Undecoded: func(u codec.Undecoded) {
		if !slices.Contains(undecoded, u) {
			undecoded = append(undecoded, u)
		}
	}}
	charged := out.Left
	flush := func() {
		batch, noted := parts, undecoded
		stopped = cmp.Or(stopped, f.at.Account.Spend(codec.ReadBlocks, charged-out.Left))
		stopped = cmp.Or(stopped, s.search(f, func(w *worker) {
			for _, p := range batch {
				w.part(p)
			}
			w.seen.undecoded = append(w.seen.undecoded, noted...)
		}))
		if parts, data, undecoded, charged = nil, nil, nil, out.Left; stopped != nil {
			out.Left = -1
		}
	}
	out.Part = func(p codec.Part) {
		if data == nil {
			data = make([]byte, 0, max(min(blockSize, 8*len(p.Data)), len(p.Data)))
		}
		data = append(data, p.Data...)
		p.Data = data[len(data)-len(p.Data):]
		if parts = append(parts, p); len(data) >= blockSize/2 {
			flush()
		}
	}
	err := evidence.ReadAt(f.fsys, f.name, func(file *io.SectionReader) error { return block.Read(file, &out) })
	flush()
	return cmp.Or(stopped, s.failed(f, err))
}
