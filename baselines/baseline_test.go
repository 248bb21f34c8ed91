package baselines

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// frozen is version 1, which every later release must keep reading.
//
//go:embed testdata/baseline-v1.json
var frozen string

func TestFrozenFileIsWrittenBackUnchanged(t *testing.T) {
	b, err := Parse([]byte(frozen))
	if err != nil {
		t.Fatal(err)
	}
	if z, _ := b.Counter("z"); z != (Counter{"z", 13, 11}) {
		t.Errorf("z is %+v", z)
	}
	if text, err := b.Marshal(); string(text) != frozen {
		t.Errorf("%v\n%s", err, text)
	}
}

var corrupt = []string{
	``, `[]`, `{}`, `{"counters": {}}`, `{"counters": {"a": "1"}}`, `{"counters": {"a": -1}}`, `{"counters": {"a": 1e999}}`,
	`{"counters": {"a": 1, "a": 2}}`, `{"counters": {"a": 1}, "tolerance": "10%"}`, `{"counters": {"a": 1}, "dropped": []}`,
	`{"counters": {"a": 1}, "counter_definitions": []}`,
}

func TestPublishedSchemaAgrees(t *testing.T) {
	schema := jsonschema.MustCompile(filepath.Join("..", "schemas", "baseline.schema.json"))
	for _, text := range append(corrupt, frozen) {
		var doc any
		// The schema cannot see what decoding refuses or loses, such as a repeated key.
		if json.Unmarshal([]byte(text), &doc) == nil && !strings.Contains(text, `"a": 2`) && (schema.Validate(doc) == nil) != (text == frozen) {
			t.Errorf("the schema and Parse disagree on %s", text)
		}
	}
}

func TestCorrupt(t *testing.T) {
	for _, text := range corrupt {
		if _, err := Parse([]byte(text)); !errors.As(err, new(*CorruptError)) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestExceeds(t *testing.T) {
	for _, test := range []struct {
		recorded, now float64
		want          bool
	}{{10, 11, false}, {10, 9, false}, {100, 111, true}, {100, 89, true}, {0, 0, false}, {0, 1, true}, {0.3, 0.33, false}} {
		if Exceeds(test.recorded, test.now, 0.1) != test.want {
			t.Errorf("%+v", test)
		}
	}
}

func TestDiff(t *testing.T) {
	if got := Diff([]byte("a\r\nb\r\nc"), []byte("a\nx\nc\n")); !slices.Equal(got, []string{" a", "-b", "+x", " c"}) {
		t.Errorf("%q", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(frozen))
	f.Add([]byte(`{"counters": {"\ud800": 0}, "provenance": null}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		b, err := Parse(text)
		if err != nil {
			return
		}
		first, _ := b.Marshal()
		if b, err = Parse(first); err != nil {
			t.Fatal(err)
		}
		if second, _ := b.Marshal(); !bytes.Equal(first, second) {
			t.Errorf("%s\nbecame\n%s", first, second)
		}
	})
}
