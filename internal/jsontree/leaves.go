package jsontree

import "strings"

// SearchLeaves calls search for every string and number in the value, at any
// depth, with its key; an array's values have the array's key. It leaves out
// arrays of numbers, which are mostly vectors, and may leave out
// a member in which the same examiner's search found nothing in an earlier text.
func (v Value) SearchLeaves(e *Examiner, search func(key string, leaf Value) (found bool)) {
	if v.Exists() {
		v.searchLeaves(v.Key(), v.MarkOf(e), search)
	}
}

func (v Value) searchLeaves(key string, cleared Mark, search func(string, Value) bool) (found bool) {
	switch v.Kind() {
	case String, Number:
		return search(key, v)
	case Object:
		for member := range v.Values() {
			switch {
			case member.Marks()&cleared != 0:
			case member.searchLeaves(member.Key(), cleared, search):
				found = true
			default:
				member.Mark(cleared)
			}
		}
	case Array:
		if strings.Contains(v.Raw(), `"`) || v.First().Kind() != Number {
			for element := range v.Elements() {
				found = element.searchLeaves(key, cleared, search) || found
			}
		}
	default:
	}
	return found
}
