package jsonstream

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

const (
	headSize   = 2 << 20
	maxSamples = 20
)

// Head returns the start of the stream, without consuming it. Call it before Split.
func (s *Splitter) Head() []byte {
	size := headSize << s.widened
	for len(s.rest) < size {
		if !s.fill() {
			break
		}
	}
	return s.rest[:min(len(s.rest), size)]
}

// Widen makes the head larger, and reports whether there can be more to see in it. It stops at the size of the largest item.
func (s *Splitter) Widen() bool {
	if size := headSize << s.widened; len(s.Head()) < size || size > MaxItem {
		return false
	}
	s.widened += 2
	return true
}

// Samples returns the first few values of the stream, from which its format can
// be told: lines, the elements of a top-level array, or the first object. A
// value that is long or damaged is cut short. Call it before Split.
func (s *Splitter) Samples() []jsontree.Value {
	head := bytes.TrimSpace(s.Head())
	var samples []jsontree.Value
	if isLines(head) {
		for line := range bytes.Lines(head) {
			if value := soundPrefix(line); value.Exists() && len(samples) < maxSamples {
				samples = append(samples, value)
			} else if value.Exists() {
				break
			}
		}
		return samples
	}
	first := soundPrefix(head)
	if first.Kind() != jsontree.Array && first.Exists() {
		return []jsontree.Value{first}
	}
	samples = slices.Collect(first.Elements())
	return samples[:min(len(samples), maxSamples)]
}

// isLines reports whether head is JSON Lines. One whole object alone on an
// early line decides it, so that a torn first line does not.
func isLines(head []byte) bool {
	seen := 0
	for line := range bytes.Lines(bytes.TrimSpace(head)) {
		line = bytes.TrimRight(line, " \t\r\n")
		if len(line) == 0 {
			continue
		}
		if seen == 0 && (line[0] == '[' || len(line) == 1 || line[len(line)-1] == '[') || seen == maxSamples {
			return false
		}
		if line[0] == '{' && valueEnd(line) == len(line) {
			return seen == 0 || !startsWithDocument(head)
		}
		seen++
	}
	return false
}

// startsWithDocument reports whether the first value is sound and whole, on however many lines.
func startsWithDocument(head []byte) bool {
	head = bytes.TrimSpace(head)
	_, err := jsontree.Parse(string(head[:max(0, valueEnd(head))]))
	return err == nil && head[0] == '{'
}

// soundPrefix parses as much of the first value in text as is sound.
func soundPrefix(text []byte) jsontree.Value {
	if end := valueEnd(text); end > 0 {
		text = text[:end]
	}
	text = abridged(text)
	value, err := jsontree.Parse(string(text))
	if bad, ok := errors.AsType[*jsontree.Error](err); ok {
		value, _ = jsontree.Parse(closed(text[:bad.Offset]))
	}
	return value
}

// abridged returns text with a stand-in for each string that is longer than
// the first head, so that the sample of a large item is not a copy of it.
func abridged(text []byte) []byte {
	var short []byte
	for i := 0; i < len(text) && len(text) > headSize; i++ {
		if text[i] != '"' {
			continue
		}
		end := min(stringEnd(text, i), len(text))
		if end-i > headSize {
			short, text, end = append(append(short, text[:i]...), `"…`...), text[end:], 0
		}
		i = end
	}
	if short == nil {
		return text
	}
	return append(short, text...)
}

// closed cuts a sound beginning of JSON at its last whole entry and closes the open brackets.
func closed(text []byte) string {
	var closers []byte
	cut := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"':
			i = stringEnd(text, i)
		case '{', '[':
			closers, cut = append(closers, c+2), i+1 // in ASCII each closer is two past its opener
		case '}', ']':
			closers, cut = closers[:len(closers)-1], i+1
		case ',':
			cut = i
		}
	}
	slices.Reverse(closers)
	return string(text[:cut]) + string(closers)
}

// Rest returns the stream from its start, for a text that proves not to be JSON.
// Call it in place of Split.
func (s *Splitter) Rest() io.Reader {
	if s.err != nil {
		return io.MultiReader(bytes.NewReader(s.rest), ended{s.err})
	}
	return io.MultiReader(bytes.NewReader(s.rest), s.r)
}

// ended is a reader that has nothing left but its error.
type ended struct{ err error }

func (e ended) Read([]byte) (int, error) { return 0, e.err }

// Err returns the error, other than its end, at which reading the stream stopped.
func (s *Splitter) Err() error {
	if errors.Is(s.err, io.EOF) {
		return nil
	}
	return s.err
}
