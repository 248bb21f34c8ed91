package checks

import (
	"slices"
	"testing"
)

func TestSinceAndUntil(t *testing.T) {
	type ids = Fingerprints
	for _, test := range []struct {
		name           string
		earlier, later Result
		fresh, gone    ids
	}{
		{"order does not matter", Result{Failures: ids{1, 2}}, Result{Failures: ids{2, 1}}, nil, nil},
		{"one more of the same is new", Result{Failures: ids{1}}, Result{Failures: ids{1, 1}}, ids{1}, nil},
		{"one fewer of the same is gone", Result{Flags: ids{1, 1, 2}}, Result{Flags: ids{2, 1}}, nil, ids{1}},
		{"a flag that became a failure is new", Result{Flags: ids{1}}, Result{Failures: ids{1}}, ids{1}, nil},
		{"a failure that became a flag is neither", Result{Failures: ids{1}}, Result{Flags: ids{1}}, nil, nil},
		{"a failure covers one finding only", Result{Failures: ids{1}}, Result{Failures: ids{1}, Flags: ids{1}}, ids{1}, nil},
	} {
		fresh, gone := test.later.Since(test.earlier), test.earlier.Until(test.later)
		if !slices.Equal(slices.Concat(fresh.Failures, fresh.Flags), test.fresh) || !slices.Equal(slices.Concat(gone.Failures, gone.Flags), test.gone) {
			t.Errorf("%s: new %+v, gone %+v", test.name, fresh, gone)
		}
	}
}
