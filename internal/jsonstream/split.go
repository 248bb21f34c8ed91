// Package jsonstream cuts a stream of JSON into items that can be parsed on
// any core: the lines of JSON Lines, concatenated values, the elements of an
// array, or the elements of lists inside a wrapper object. It holds one item at
// a time and knows each item's line.
package jsonstream

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// MaxItem is the largest item, in bytes.
const MaxItem = 64 << 20

// Item is one piece of the stream, not yet parsed.
type Item struct {
	Raw  string
	Line int
	// List is the wrapper's key under which the item stood, if any.
	List string
	// Envelope marks what is left of a wrapper object once its lists are
	// emptied. It follows the wrapper's items.
	Envelope bool

	fault *Fault
}

// Fault is a place where the stream is not JSON. It never quotes the input.
type Fault struct {
	Line    int
	Problem jsontree.Problem
	Detail  string
}

func (f *Fault) Error() string { return fmt.Sprintf("line %d: %s: %s", f.Line, f.Problem, f.Detail) }

// Parse parses the item with p.
func (it Item) Parse(p *jsontree.Parser) (jsontree.Value, *Fault) {
	if it.fault != nil {
		return jsontree.Value{}, it.fault
	}
	value, err := p.Parse(it.Raw)
	if bad, ok := errors.AsType[*jsontree.Error](err); ok {
		return value, &Fault{it.Line + strings.Count(it.Raw[:bad.Offset], "\n"), bad.Problem, bad.Detail}
	}
	return value, nil
}

// Splitter reads one stream.
type Splitter struct {
	r     io.Reader
	store []byte // the buffer that rest points into
	rest  []byte // read and not yet consumed
	line  int
	err   error // why reading ended; io.EOF at the end
	yield func(Item) error
	// widened is how many times the head has been doubled.
	widened int
}

// New returns a splitter of the UTF-8 text in r.
func New(r io.Reader) *Splitter { return &Splitter{r: r, line: 1} }

// errBroken ends a stream whose structure is lost, once the fault is delivered.
var errBroken = errors.New("broken stream")

// Split delivers every item in order. Top-level objects are opened up if lists
// names their arrays, by key or by dotted path. Bad JSON is delivered too, as an item that
// does not parse; JSON Lines then goes on with the next line, while any other
// layout ends there. The error is yield's or the reader's.
func (s *Splitter) Split(lists []string, yield func(Item) error) error {
	s.yield = yield
	var err error
	if len(lists) == 0 && isLines(s.Head()) {
		err = s.lines()
	} else {
		err = s.values(lists)
	}
	if s.err != nil && !errors.Is(s.err, io.EOF) {
		return s.err
	}
	if errors.Is(err, errBroken) {
		return nil
	}
	return err
}

// fill reads more, and reports whether any came.
func (s *Splitter) fill() bool {
	const least, step = 32 << 10, 128 << 10
	if s.err != nil {
		return false
	}
	if size := max(least, min(4*len(s.rest), MaxItem+least)); len(s.rest) >= len(s.store)/2 && size > len(s.store) {
		s.store = make([]byte, size)
	}
	kept := copy(s.store, s.rest)
	// Reading little at a time keeps the bytes in the processor's cache until they are cut.
	n, end := kept, min(len(s.store), max(4*kept, kept+step))
	for n < end && s.err == nil {
		var got int
		got, s.err = s.r.Read(s.store[n:end])
		n += got
	}
	s.rest = s.store[:n]
	return n > kept
}

// take consumes n bytes.
func (s *Splitter) take(n int) []byte {
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	s.line += bytes.Count(taken, []byte{'\n'})
	return taken
}

// next skips white space and returns the following byte, or false at the end.
func (s *Splitter) next() (byte, bool) {
	for len(s.rest) > 0 || s.fill() {
		switch c := s.rest[0]; c {
		case '\n':
			s.line++
		case ' ', '\t', '\r':
		default:
			return c, true
		}
		s.rest = s.rest[1:]
	}
	return 0, false
}

func (s *Splitter) fault(problem jsontree.Problem, detail string) error {
	return s.yield(Item{Line: s.line, fault: &Fault{s.line, problem, detail}})
}

// broken delivers a fault after which nothing more can be read.
func (s *Splitter) broken(problem jsontree.Problem, detail string) error {
	if _, more := s.next(); more {
		detail += "; the rest of the file was not read"
	} else {
		problem, detail = jsontree.Torn, "the file ends in the middle of a value"
	}
	if err := s.fault(problem, detail); err != nil {
		return err
	}
	return errBroken
}

var tooLarge = fmt.Sprintf("one item is larger than %d MiB", MaxItem>>20)

func (s *Splitter) lines() error {
	for {
		if _, ok := s.next(); !ok {
			return nil
		}
		end := bytes.IndexByte(s.rest, '\n')
		for end < 0 && len(s.rest) <= MaxItem && s.fill() {
			end = bytes.IndexByte(s.rest, '\n')
		}
		if end < 0 {
			end = len(s.rest)
		}
		if end > MaxItem {
			return s.broken(jsontree.PastLimit, tooLarge)
		}
		line := bytes.TrimRight(s.rest[:end], " \t\r")
		s.rest = s.rest[end:]
		// Joining files that lack a final newline puts two values on one line.
		for joined := hasJoint(line); len(line) > 0; {
			n := len(line)
			if joined && line[0] == '{' {
				if first := valueEnd(line); first > 0 && first < n && line[first] == '{' {
					n = first
				}
			}
			if err := s.yield(Item{Raw: string(line[:n]), Line: s.line}); err != nil {
				return err
			}
			line = line[n:]
		}
	}
}

func (s *Splitter) values(lists []string) error {
	for {
		var err error
		switch c, ok := s.next(); {
		case !ok:
			return nil
		case c == '[':
			err = s.elements("")
		case c == '{' && len(lists) > 0:
			err = s.wrapper(lists)
		case c == '{' || c == '"':
			err = s.item("")
		default:
			err = s.broken(jsontree.Invalid, "expected an object or an array")
		}
		if err != nil {
			return err
		}
	}
}

// value consumes the next value. One that never ends is delivered as it is,
// for the parser to say where it went wrong.
func (s *Splitter) value() ([]byte, error) {
	s.next()
	end := valueEnd(s.rest)
	for end < 0 && len(s.rest) <= MaxItem && s.fill() {
		end = valueEnd(s.rest)
	}
	switch {
	case end > MaxItem || end < 0 && len(s.rest) > MaxItem:
		return nil, s.broken(jsontree.PastLimit, tooLarge)
	case end > 0:
		return s.take(end), nil
	case end < 0:
		if _, fault := (Item{Raw: string(s.rest), Line: s.line}).Parse(new(jsontree.Parser)); fault != nil {
			if fault.Problem != jsontree.Torn {
				fault.Detail += "; the rest of the file was not read"
			}
			return nil, cmp.Or(s.yield(Item{Line: fault.Line, fault: fault}), errBroken)
		}
		s.take(len(s.rest))
	}
	return nil, s.broken(jsontree.Invalid, "expected a value")
}

func (s *Splitter) item(list string) error {
	s.next()
	line := s.line
	raw, err := s.value()
	if err != nil {
		return err
	}
	return s.yield(Item{Raw: string(raw), Line: line, List: list})
}

// sequence consumes a bracketed, comma-separated sequence, calling each for every entry.
func (s *Splitter) sequence(closer byte, each func() error) error {
	s.take(1)
	if c, _ := s.next(); c == closer {
		s.take(1)
		return nil
	}
	for {
		if err := each(); err != nil {
			return err
		}
		c, _ := s.next()
		if c != ',' && c != closer {
			return s.broken(jsontree.Invalid, "expected a comma or "+string(closer))
		}
		if s.take(1); c == closer {
			return nil
		}
	}
}

func (s *Splitter) elements(list string) error {
	return s.sequence(']', func() error { return s.item(list) })
}

func (s *Splitter) wrapper(lists []string) error {
	line := s.line
	envelope, err := s.members(lists, "", nil)
	if err != nil {
		return err
	}
	return s.yield(Item{Raw: string(envelope), Line: line, Envelope: true})
}

// members consumes the object at the path prefix. It delivers the elements of
// the lists in it and appends all else to envelope.
func (s *Splitter) members(lists []string, prefix string, envelope []byte) ([]byte, error) {
	envelope = append(envelope, '{')
	start := len(envelope)
	err := s.sequence('}', func() error {
		key, err := s.value()
		if err != nil {
			return err
		}
		if len(envelope) > start {
			envelope = append(envelope, ',')
		}
		envelope = append(append(envelope, key...), ':')
		name := prefix + string(bytes.Trim(key, `"`))
		if c, _ := s.next(); c != ':' {
			return s.broken(jsontree.Invalid, "expected a colon after the key")
		}
		s.take(1)
		switch c, _ := s.next(); {
		case len(envelope) > MaxItem:
			return s.broken(jsontree.PastLimit, tooLarge)
		case c == '[' && slices.Contains(lists, name):
			envelope = append(envelope, "[]"...)
			return s.elements(name)
		case c == '{' && slices.ContainsFunc(lists, func(list string) bool { return strings.HasPrefix(list, name+".") }):
			envelope, err = s.members(lists, name+".", envelope)
			return err
		}
		value, err := s.value()
		envelope = append(envelope, value...)
		return err
	})
	return append(envelope, '}'), err
}
