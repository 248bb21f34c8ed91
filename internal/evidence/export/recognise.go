package export

import (
	"slices"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// recognise returns the layout of a file, given its first values.
func (rd Reader) recognise(samples []jsontree.Value) (layout, error) {
	for _, sample := range samples {
		if err := notAnExport(sample); err != nil {
			return layout{}, err
		}
		if sample.Get("type").Str() == "knowledge_store" && sample.Has("oamp_version", "entries") {
			return layout{format: oamp, lists: oamp.lists}, nil
		}
		for _, format := range rd.candidates(sample) {
			if format.recognises(sample) && !format.wraps(sample) {
				return layout{format: format}, nil
			}
			if lists := format.listsIn(sample); (len(lists) > 0 || format.holdsAlone(sample)) && format != Way {
				return layout{format: format, lists: append(lists, format.lists...)}, nil
			}
		}
	}
	return rd.recogniseEmpty(samples)
}

// candidates orders the formats for a sample. A mapping that fits it well
// outranks a guess from shape, though not a file's own word on its format.
func (rd Reader) candidates(sample jsontree.Value) []*Format {
	formats := append([]*Format{Way}, foreign...)
	switch {
	case rd.mapped == nil:
		return formats
	case !rd.MappingLast && !declaresWay(sample) && !sample.Has("oamp_version") && (rd.mapping.fits(sample) || rd.mapped.wraps(sample)):
		return slices.Insert(formats, 0, rd.mapped)
	}
	return append(formats, rd.mapped)
}

// recogniseEmpty knows a listing with no items by the name of its list.
func (rd Reader) recogniseEmpty(samples []jsontree.Value) (layout, error) {
	if len(samples) == 0 || len(arraysIn(samples[0], isObject)) > 0 {
		return layout{}, errUnknown
	}
	for _, format := range append([]*Format{rd.mapped}, foreign...) {
		if format != nil && len(format.lists) > 0 {
			if list := at(samples[0], format.lists[0]); list.Kind() == jsontree.Array && list.Len() == 0 {
				return layout{format: format, lists: format.lists}, nil
			}
		}
	}
	return layout{}, errUnknown
}

// wraps reports whether v is the format's own wrapper around some items.
func (f *Format) wraps(v jsontree.Value) bool {
	return len(f.lists) > 0 && f.recognises(at(v, f.lists[0]).First())
}

// listsIn returns the paths of the arrays in wrapper that hold items of the format.
func (f *Format) listsIn(wrapper jsontree.Value) []string {
	if f.onlyLists {
		if f.wraps(wrapper) {
			return slices.Clone(f.lists)
		}
		return nil
	}
	return arraysIn(wrapper, f.recognises)
}

// arraysIn returns the paths of the arrays, a few objects deep, that have a
// wanted element near their start.
func arraysIn(v jsontree.Value, wanted func(jsontree.Value) bool) (paths []string) {
	const maxDepth, maxTries, maxPaths = 3, 5, 64
	var walk func(v jsontree.Value, prefix string, depth int)
	walk = func(v jsontree.Value, prefix string, depth int) {
		for key, member := range v.Members() {
			if member.Kind() == jsontree.Object && depth < maxDepth {
				walk(member, prefix+key+".", depth+1)
			}
			tries := 0
			for element := range member.Elements() {
				if tries++; tries > maxTries || len(paths) == maxPaths {
					break
				}
				if wanted(element) {
					paths = append(paths, prefix+key)
					break
				}
			}
		}
	}
	walk(v, "", 1)
	return paths
}
