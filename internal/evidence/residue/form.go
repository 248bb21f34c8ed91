package residue

import (
	"bytes"
	"iter"
	"math/bits"
	"unicode"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
)

// A piece of text is a window of narrow bytes, or of wide bytes in a long text
// and in UTF-16. A text that is shorter than a window is matched whole.
const (
	narrow = 32
	wide   = 64
	// MinText is the size in bytes under which a text is too short to tell apart.
	MinText = 12
	// long is the size from which windows are wide and spaced out.
	long = 512
)

// The encodings that a hit can name.
const (
	plain      = "UTF-8"
	lowerCased = "lower-cased"
	Trigrams   = "rebuilt from FTS5 trigram postings"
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
		if lower := lowerCase(raw); len(lower) >= MinText && !yield(newForm(lowerCased, 0, len(lower), width, step), lower) {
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

// lowerCase returns text in lower case, or nil if the hashes, which ignore the case of ASCII, would be the same.
func lowerCase(text []byte) []byte {
	ascii := 0
	for ascii+8 <= len(text) && le.Uint64(text[ascii:])&0x8080808080808080 == 0 {
		ascii += 8
	}
	if !bytes.ContainsFunc(text[ascii:], func(r rune) bool { return r > unicode.MaxASCII && unicode.ToLower(r) != r }) {
		return nil
	}
	return bytes.ToLower(text)
}

// monotonous reports whether a window has too few different bytes to mean anything, as padding and rules have.
func monotonous(window []byte) bool {
	var seen uint64
	for _, c := range window {
		if seen |= 1 << (c&31 | c>>1&32); bits.OnesCount64(seen) > 3 {
			return false
		}
	}
	return true
}
