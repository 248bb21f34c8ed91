package canon

import (
	"reflect"
	"slices"
	"strings"
)

// These functions judge JSON values as Python does.

// truthy is Python's truth: not absent, null, false, zero or empty.
func truthy(v value) bool {
	n, isNumber := v.Float()
	return v.IsTrue() || isNumber && n != 0 || v.Str() != "" || v.Len() > 0
}

// number is a value as Python compares it, where true is 1.
func number(v value) (float64, bool) {
	switch {
	case v.IsTrue():
		return 1, true
	case v.IsFalse():
		return 0, true
	}
	return v.Float()
}

func equal(a, b value) bool {
	x, isNumber := number(a)
	if y, both := number(b); isNumber && both {
		return x == y
	}
	return reflect.DeepEqual(a.Decoded(), b.Decoded())
}

// contains is Python's "in": a substring, an element or a key.
func contains(v value, text string) bool {
	return strings.Contains(v.Str(), text) || v.Has(text) ||
		slices.ContainsFunc(slices.Collect(v.Elements()), func(e value) bool { return e.Str() == text })
}
