package export

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// A mapping can add to mem0's formats the fields that a team keeps in its metadata.

// overlay returns a format that reads what base does, and then the fields of the mapping that base lacks.
func (m *mapping) overlay(base *Format) *Format {
	added := slices.DeleteFunc(slices.Clone(m.bindings), func(b binding) bool { return b.field&base.Expresses != 0 })
	if len(added) == 0 {
		return base
	}
	format := *base
	for _, b := range added {
		format.Expresses |= b.field
	}
	format.complete = func(d *decoder, r *Record) {
		fill(d, r, added, func(path string) jsontree.Value {
			// A stored payload has at its top what a listing has under metadata.
			payload := d.lookUp(r.Doc.Get("payload"), strings.TrimPrefix(path, "metadata."))
			if v := d.lookUp(r.Doc, path); v.Exists() || !payload.Exists() {
				return v
			}
			return payload
		})
	}
	return &format
}

// overlaid returns the format with what the mapping adds to it.
func (rd Reader) overlaid(base *Format) *Format {
	if format := rd.overlays[base]; format != nil {
		return format
	}
	return base
}

// WithoutOverlays returns a reader whose mapping adds nothing to a known format.
func (rd Reader) WithoutOverlays() Reader {
	rd.overlays = nil
	return rd
}
