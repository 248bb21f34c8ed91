package export

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Format reads one kind of export. Each has a file of its own.
type Format struct {
	Name string
	// Expresses holds the Way fields for which the format has a source.
	Expresses Fields

	// recognises tells the format from one of a file's first values.
	recognises func(sample jsontree.Value) bool
	// lists names the arrays of a wrapper object whose elements are the items.
	lists []string
	// decode turns one item into records. It runs on any core.
	decode func(d *decoder, item jsonstream.Item, v jsontree.Value)
}

// formats is tried in order.
var formats = []*Format{Way, mem0}

// recognise returns the format of a file, and the lists to open in it.
func recognise(samples []jsontree.Value) (*Format, []string, error) {
	for _, sample := range samples {
		for _, format := range formats {
			if !format.recognises(sample) {
				continue
			}
			if slices.ContainsFunc(format.lists, func(key string) bool { return sample.Get(key).Kind() == jsontree.Array }) {
				return format, format.lists, nil
			}
			return format, nil, nil
		}
	}
	if len(samples) == 0 {
		return nil, nil, fmt.Errorf("not JSON; supply the memories as JSON or JSON Lines")
	}
	var keys []string
	for key := range samples[0].Members() {
		keys = append(keys, fmt.Sprintf("%q", key))
	}
	return nil, nil, fmt.Errorf("not a known export format; its keys are %s", strings.Join(keys, ", "))
}
