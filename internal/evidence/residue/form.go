package residue

import (
	"iter"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/fold"
	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// A piece of text is a window of narrow bytes, or of wide bytes in a long text
// and in UTF-16. A text that is shorter than a window is matched whole.
const (
	narrow = 32
	wide   = 64
	// MinText is the size in bytes under which a text is too short to tell apart.
	MinText = keyed.MinText
	// LongText is the size in bytes from which windows are wide and spaced out. A store may
	// write such a text otherwise than a short one: compressed, or apart from its row.
	LongText = 512
)

// The encodings that a hit can name.
const (
	plain    = "UTF-8"
	respelt  = "UTF-8, in other case, spacing or normalisation"
	Trigrams = "rebuilt from FTS5 trigram postings"
)

// form is a text in one encoding, cut into windows.
type form struct {
	data        []byte
	encoding    string
	scope       scope
	width, step int
}

func newForm(data []byte, encoding string, in scope, width, step int) form {
	return form{data, encoding, in, min(width, len(data)), step}
}

// plainForm returns a text as it is.
func plainForm(text string) form {
	if len(text) >= LongText {
		return newForm([]byte(text), plain, 0, wide, 16)
	}
	return newForm([]byte(text), plain, 0, narrow, 1)
}

// count returns the number of windows.
func (f form) count() int { return (len(f.data)-f.width+f.step-1)/f.step + 1 }

// windows yields each with its offset. The last one ends with the form. Those that are too monotonous to mean anything are left out.
func (f form) windows() iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for i := range f.count() {
			start := min(i*f.step, len(f.data)-f.width)
			if window := f.data[start : start+f.width]; !keyed.Monotonous(window) && !yield(start, window) {
				return
			}
		}
	}
}

// otherForms yields the spellings of a text but the plain one, that in UTF-8 first. Escapes
// are not among them: the scan undoes those in the file, whichever way they are spelled.
func otherForms(text string) iter.Seq[form] {
	return func(yield func(form) bool) {
		raw := plainForm(text)
		width := narrow
		if len(text) >= LongText {
			width = wide
		}
		if folded := respell(raw.data); len(folded) >= MinText && !yield(newForm(folded, respelt, 0, width, raw.step)) {
			return
		}
		for _, spelling := range codec.Texts {
			if spelling.Spell == nil {
				continue
			}
			if data := spelling.Spell(text); len(data) >= MinText && !yield(newForm(data, spelling.Name, inUTF16, wide, max(8, 2*raw.step))) {
				return
			}
		}
		for _, block := range codec.Blocks {
			if block.Spell == nil {
				continue
			}
			for _, stream := range block.Spell(raw.data) {
				if len(stream) >= wide && !yield(newForm(stream, block.Name, inBlocks, wide, 32)) {
					return
				}
			}
		}
	}
}

// respell returns text folded, or nil if the hashes, which ignore the case of ASCII, would be the same.
func respell(text []byte) []byte {
	changed := false
	new(fold.Buffer).Changes(survey.Whole(text), 0, func() { changed = true })
	if !changed {
		return nil
	}
	return []byte(fold.Text(string(text)))
}

// scope says which encodings some bytes may be in, beside UTF-8.
type scope uint8

const (
	inUTF16 scope = 1 << iota
	inBlocks
	// withoutNarrow leaves the narrow windows out of a search.
	withoutNarrow
)
