package signing

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Python writes values as Python's json.dumps does with sorted keys and no
// spaces. MemoryOps and Tombstone hash that form, which is not RFC 8785: keys
// sort by code point, and a float keeps its point.
type Python struct {
	// ASCII escapes all that is not printable ASCII, as json.dumps does by default.
	ASCII bool
}

// Append appends v, without those of its own keys that are in omit. A missing value is null.
func (py Python) Append(text []byte, v jsontree.Value, omit ...string) []byte {
	switch v.Kind() {
	case jsontree.Missing:
		return append(text, "null"...)
	case jsontree.String:
		return py.AppendString(text, v.Str())
	case jsontree.Number:
		return append(text, pythonNumber(v)...)
	case jsontree.Array:
		text = append(text, '[')
		for element := range v.Elements() {
			text = append(py.Append(text, element), ',')
		}
		return closed(text, ']')
	case jsontree.Object:
		text = append(text, '{')
		members := maps.Collect(v.Members())
		for _, key := range slices.Sorted(maps.Keys(members)) {
			if !slices.Contains(omit, key) {
				text = append(py.Append(append(py.AppendString(text, key), ':'), members[key]), ',')
			}
		}
		return closed(text, '}')
	default:
		return append(text, v.Raw()...)
	}
}

// AppendString appends s in quotes.
func (py Python) AppendString(text []byte, s string) []byte {
	start := len(text)
	if text = jsontree.AppendString(text, s); !py.ASCII || !strings.ContainsFunc(s, func(r rune) bool { return r > '~' }) {
		return text
	}
	quoted := string(text[start:])
	text = text[:start]
	for _, r := range quoted {
		if r <= '~' {
			text = append(text, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			text = fmt.Appendf(text, `\u%04x`, unit)
		}
	}
	return text
}

// pythonNumber spells a float as repr does; PostgreSQL's jsonb turns 1e-05 into 0.00001.
func pythonNumber(v jsontree.Value) string {
	f, ok := v.Float()
	if !ok || !strings.ContainsAny(v.Raw(), ".eE") {
		return v.Raw()
	}
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
