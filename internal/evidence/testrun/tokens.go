package testrun

import (
	"encoding/xml"
	"fmt"
	"io"
)

// maxDepth bounds the nesting of elements.
const maxDepth = 200

// tokens reads XML within the limits, which the decoder has none of.
type tokens struct {
	decoder *xml.Decoder
	text    *io.LimitedReader
	depth   int
}

func newTokens(r io.Reader) *tokens {
	t := &tokens{text: &io.LimitedReader{R: r}}
	t.decoder = xml.NewDecoder(t.text)
	// The text is UTF-8 by now, whatever its declaration says.
	t.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	return t
}

func (t *tokens) Token() (xml.Token, error) {
	line, _ := t.decoder.InputPos()
	t.text.N = maxItem
	token, err := t.decoder.Token()
	switch token.(type) {
	case xml.StartElement:
		t.depth++
	case xml.EndElement:
		t.depth--
	}
	switch {
	case t.text.N == 0:
		return nil, fmt.Errorf("line %d: a tag or a text is longer than the limit of %d MiB", line, maxItem>>20)
	case t.depth > maxDepth:
		return nil, fmt.Errorf("line %d: elements nest deeper than the limit of %d levels", line, maxDepth)
	}
	return token, err
}
