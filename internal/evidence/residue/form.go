package residue

import (
	"iter"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
)

// A piece of text is a window of narrow bytes, or of wide bytes in a long text
// and in UTF-16. A text that is shorter than a window is matched whole.
const (
	narrow = 32
	wide   = 64
	// MinText is the size in bytes under which a text is too short to tell apart.
	MinText = keyed.MinText
	// long is the size from which windows are wide and spaced out.
	long = 512
)

// The encodings that a hit can name.
const (
	plain     = "UTF-8"
	respelt   = "UTF-8, in other case, spacing or normalisation"
	fromUTF16 = "UTF-16"
	Trigrams  = "rebuilt from FTS5 trigram postings"
)

// form is a text in one encoding, cut into windows.
type form struct {
	encoding          string
	scope             scope
	size, width, step int
}

func newForm(encoding string, in scope, size, width, step int) form {
	return form{encoding, in, size, min(width, size), step}
}

// starts yields the offset of each window. The last one ends with the form.
func (f form) starts() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i, last := 0, f.size-f.width; yield(i, min(i*f.step, last)) && i*f.step < last; {
			i++
		}
	}
}

// forms yields the spellings of a text, those in UTF-8 first. JSON escapes are
// not among them: the scan undoes those in the file, whichever way they are spelled.
func forms(text string) iter.Seq2[form, []byte] {
	return func(yield func(form, []byte) bool) {
		if len(text) < MinText {
			return
		}
		raw, width, step := []byte(text), narrow, 1
		if len(text) >= long {
			width, step = wide, 16
		}
		if !yield(newForm(plain, 0, len(raw), width, step), raw) {
			return
		}
		if folded := respell(text); len(folded) >= MinText && !yield(newForm(respelt, 0, len(folded), width, step), folded) {
			return
		}
		for _, spelling := range codec.Texts {
			if spelling.Spell == nil {
				continue
			}
			if data := spelling.Spell(text); len(data) >= MinText && !yield(newForm(spelling.Name, inUTF16, len(data), wide, max(8, 2*step)), data) {
				return
			}
		}
		for _, block := range codec.Blocks {
			if block.Spell == nil {
				continue
			}
			for _, stream := range block.Spell(raw) {
				if len(stream) >= wide && !yield(newForm(block.Name, inBlocks, len(stream), wide, 32), stream) {
					return
				}
			}
		}
	}
}

// respell returns text folded, or nil if the hashes, which ignore the case of ASCII, would be the same.
func respell(text string) []byte {
	changed := false
	new(fold.Buffer).Stretches([]byte(text), func() { changed = true })
	if !changed {
		return nil
	}
	return []byte(fold.Text(text))
}
