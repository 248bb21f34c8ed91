package jsontree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

func manyKeys(n int, last string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, `"k%d":{"x":1},`, i)
	}
	return "{" + b.String() + `"` + last + `":0}`
}

var refused = []struct {
	name, text string
	problem    Problem
	offset     int
}{
	{"empty", "", Torn, 0},
	{"cut in a string", `{"a":"SECRET`, Torn, 12},
	{"cut in a word", `[tru`, Torn, 4},
	{"cut in an escape", `"\u12`, Torn, 5},
	{"cut in an exponent", `1e`, Torn, 2},
	{"key twice", `{"SECRET":1,"SECRET":2}`, DuplicateKey, 12},
	{"key twice, once escaped", `{"a":1,"\u0061":2}`, DuplicateKey, 7},
	{"key twice among many", manyKeys(40, "k3"), DuplicateKey, len(manyKeys(40, "k3")) - 7},
	{"Latin-1", "\"caf\xe9\"", InvalidUTF8, 4},
	{"NaN", `[NaN]`, Invalid, 1},
	{"leading zero", `[01]`, Invalid, 2},
	{"two points", `[1.2.3]`, Invalid, 4},
	{"unknown escape", `"\q"`, Invalid, 2},
	{"raw line break", "\"a\nb\"", Invalid, 2},
	{"trailing comma", `{"a":1,}`, Invalid, 7},
	{"second value", `{} {}`, Invalid, 3},
	{"huge exponent", `[1e9999999]`, PastLimit, 1},
	{"long number", strings.Repeat("1", MaxNumberLength+1), PastLimit, 0},
	{"deep", strings.Repeat("[", 1e6), PastLimit, MaxDepth},
}

func TestParseRefuses(t *testing.T) {
	for _, tt := range refused {
		_, err := Parse(tt.text)
		got, ok := errors.AsType[*Error](err)
		if !ok || got.Problem != tt.problem || got.Offset != tt.offset || strings.Contains(got.Error(), "SECRET") {
			t.Errorf("%s: got %#v, want %s at %d and no quotation", tt.name, err, tt.problem, tt.offset)
		}
	}
}

func TestMissingValuesChain(t *testing.T) {
	v, err := Parse(`{"a":{"b":[7,"x"],"n":null}}`)
	if err != nil {
		t.Fatal(err)
	}
	if n, _ := v.Get("a", "b").First().Float(); n != 7 || v.Get("a", "b").Len() != 2 {
		t.Errorf("a.b starts with %v, want 7 and a length of 2", n)
	}
	if null := v.Get("a", "n"); !null.Exists() || null.IsSet() {
		t.Error("null must exist without being set")
	}
	if gone := v.Get("a", "b", "c").First().Get("d"); gone.Exists() || gone.Str() != "" || gone.Len() != 0 || gone.Has() {
		t.Error("a look-up through an array must be missing")
	}
}

// FuzzParse holds the parser to encoding/json, apart from what it refuses on purpose.
func FuzzParse(f *testing.F) {
	for _, tt := range refused {
		f.Add(tt.text[:min(len(tt.text), 2000)])
	}
	f.Add(` {"a":[1,-0.5e+3,true,null,{}],"é\n":"\ud83d\ude00 \ud83d\u0041\/\uDC00"} `)
	f.Add(manyKeys(40, "new"))
	f.Fuzz(func(t *testing.T, text string) {
		v, err := Parse(text)
		if bad, ok := errors.AsType[*Error](err); ok {
			if (bad.Problem == Torn || bad.Problem == Invalid) && json.Valid([]byte(text)) {
				t.Fatalf("refused valid JSON: %v", err)
			}
			return
		}
		var want any
		decoder := json.NewDecoder(bytes.NewReader([]byte(text)))
		decoder.UseNumber()
		if err := decoder.Decode(&want); err != nil || !json.Valid([]byte(text)) || !utf8.ValidString(text) {
			t.Fatalf("accepted what is not JSON in UTF-8: %v", err)
		}
		if got := v.Decoded(); !reflect.DeepEqual(got, want) {
			t.Fatalf("decoded %#v, want %#v", got, want)
		}
	})
}

func TestTooManyValues(t *testing.T) {
	var p Parser
	if _, err := p.Parse("[" + strings.Repeat("0,", MaxValues-2) + "0]"); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := p.Parse("[" + strings.Repeat("0,", MaxValues-1) + "0]"); err == nil || !strings.Contains(err.Error(), string(PastLimit)) {
		t.Errorf("past the limit: got %v", err)
	}
}

func TestFloatAgreesWithStrconv(t *testing.T) {
	for _, text := range []string{"0", "-0", "7", "0.92", "-0.0123456789", "-12.5", "1e-3", "-1E2", "0.1234567890123456789"} {
		v, _ := Parse(text)
		want, _ := strconv.ParseFloat(text, 64)
		if got, ok := v.Float(); !ok || math.Float64bits(got) != math.Float64bits(want) {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
