package jsonstream

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// outline writes each item as "line list text", or as "line problem".
func outline(r io.Reader, lists ...string) ([]string, error) {
	var items []string
	s := New(r)
	s.Samples()
	err := s.Split(lists, func(item Item) error {
		if v, fault := item.Parse(new(jsontree.Parser)); fault != nil {
			items = append(items, fmt.Sprint(fault.Line, " ", fault.Problem))
		} else {
			items = append(items, fmt.Sprint(item.Line, " ", item.List, strings.Join(strings.Fields(v.Raw()), "")))
		}
		return nil
	})
	return items, err
}

var layouts = []struct {
	name, text  string
	lists, want []string
}{
	{"lines", "{\"a\":1}\r\n\r\n{\"a\":2}", nil, []string{`1 {"a":1}`, `3 {"a":2}`}},
	{"a torn line spoils only itself", "{\"a\":1}\n{\"a\":\"x\n{\"a\":3}\n", nil, []string{`1 {"a":1}`, "2 torn JSON", `3 {"a":3}`}},
	{"a torn first line", "{\"a\":{\n{\"a\":2}\n", nil, []string{"1 torn JSON", `2 {"a":2}`}},
	{"files joined without a newline", "{\"a\":1}\n{\"a\":\"}{\"}{\"a\":3}\n", nil, []string{`1 {"a":1}`, `2 {"a":"}{"}`, `2 {"a":3}`}},
	{"indented and concatenated", "{\n \"a\": 1\n}\n{\n \"a\": 2\n}", nil, []string{`1 {"a":1}`, `4 {"a":2}`}},
	{"array", "[\n{\"a\":\"]\\\"\"},\n2\n]", nil, []string{`2 {"a":"]\""}`, "3 2"}},
	{"array cut after an element", "[{\"a\":1},\n{\"a\":2}", nil, []string{`1 {"a":1}`, `2 {"a":2}`, "2 torn JSON"}},
	{"array cut in an element", "[{\"a\":1},\n{\"a\":", nil, []string{`1 {"a":1}`, "2 torn JSON"}},
	{"trailing comma", "[{\"a\":1},\n]", nil, []string{`1 {"a":1}`, "2 invalid JSON"}},
	{"a fault has its own line", "[{\"a\":1,\n\"a\":2},{}]", nil, []string{"2 duplicate key", "2 {}"}},
	{"wrapper", "{\"n\":2,\"r\":[\n{\"a\":1},\n{\"a\":2}],\"next\":null}", []string{"r"}, []string{`2 r{"a":1}`, `3 r{"a":2}`, `1 {"n":2,"r":[],"next":null}`}},
	{"wrapper with a list twice", `{"r":[],"r":[]}`, []string{"r"}, []string{"1 duplicate key"}},
	{"text after the end", "[]\nDone.", nil, []string{"2 invalid JSON"}},
}

func TestSplit(t *testing.T) {
	for _, tt := range layouts {
		got, err := outline(iotest.OneByteReader(strings.NewReader(tt.text)), tt.lists...)
		if err != nil || !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, %v; want %q", tt.name, got, err, tt.want)
		}
	}
}

func TestSplitAcrossBuffers(t *testing.T) {
	const n = 3000
	item := `{"a":"` + strings.Repeat(`\\\"x`, 700) + `"}`
	for _, text := range []string{strings.Repeat(item+"\n", n), "[" + strings.Repeat(item+",\n", n-1) + item + "]"} {
		got, err := outline(strings.NewReader(text))
		if err != nil || len(got) != n {
			t.Fatalf("got %d items, %v; want %d", len(got), err, n)
		}
		for i, line := range got {
			if line != fmt.Sprint(i+1, " ", item) {
				t.Fatalf("item %d is %.40q", i+1, line)
			}
		}
	}
}

func TestReadErrorIsNotTheEnd(t *testing.T) {
	broken := errors.New("disk fault")
	if _, err := outline(io.MultiReader(strings.NewReader("{}\n{}\n"), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("got %v, want the reader's error", err)
	}
}

func TestARefusalOfATornValueIsReturned(t *testing.T) {
	refused := errors.New("refused")
	for _, text := range []string{`[{"a":"cut`, `{"r":[{"a":`, `{"r":[]} {"cut`, `[1,`} {
		err := New(strings.NewReader(text)).Split([]string{"r"}, func(item Item) error {
			if _, fault := item.Parse(new(jsontree.Parser)); fault != nil {
				return refused
			}
			return nil
		})
		if !errors.Is(err, refused) {
			t.Errorf("%s: got %v, want yield's error", text, err)
		}
	}
}

func TestItemPastTheLimit(t *testing.T) {
	got, err := outline(strings.NewReader("{}\n{\"a\":\"" + strings.Repeat("x", MaxItem) + "\"}\n"))
	if want := []string{"1 {}", "2 past a limit"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %.80q, %v; want %q", got, err, want)
	}
}

func TestSamplesOfADamagedValue(t *testing.T) {
	samples := New(strings.NewReader("{\n\"results\": [{\"id\": 1, \"memory\": \"caf\xe9\"")).Samples()
	if len(samples) != 1 || !samples[0].Get("results").First().Has("id") {
		t.Errorf("got %d samples, want the sound beginning of the one value", len(samples))
	}
}

// FuzzSplit checks that a damaged array or wrapper is never taken for a sound one.
func FuzzSplit(f *testing.F) {
	for _, tt := range layouts {
		f.Add(tt.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		sound := true
		s := New(strings.NewReader(text))
		s.Samples()
		if err := s.Split([]string{"r"}, func(item Item) error {
			_, fault := item.Parse(new(jsontree.Parser))
			sound = sound && fault == nil
			return nil
		}); err != nil {
			t.Fatal(err)
		}
		for decoder := json.NewDecoder(strings.NewReader(text)); sound; {
			if err := decoder.Decode(new(json.RawMessage)); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatalf("no fault was reported, but: %v", err)
			}
		}
	})
}

func TestAJointIsFoundAtEveryOffset(t *testing.T) {
	for before := range 40 {
		for joint, want := range map[string]bool{"}{": true, "},{": false, "{}": false} {
			if line := strings.Repeat("}", before) + " " + joint + strings.Repeat("x", 40-before); hasJoint([]byte(line)) != want {
				t.Errorf("%s: got %v", line, !want)
			}
		}
	}
}
