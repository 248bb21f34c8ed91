package coverage

import (
	"slices"
	"strings"
)

// testedBy names, for the principles that only their own evidence can show, the
// gates and checks that test them. Other checks name such a principle because
// their failure breaks it, but their passing says nothing of it: a record's
// embedding model is no backup, and an export that is whole was never imported.
var testedBy = map[string]string{
	"P5": "erasure behavior tombstoned-but-live derived-from-deleted",
	"P6": "recovery behavior",
	"P7": "portability",
	"P8": "quality",
}

// Tests reports whether a check that names a principle, such as "P6", can show that it holds.
func Tests(principle, gate, check string) bool {
	if gate == "source" { // code in which no known mistake is seen may still break any principle
		return false
	}
	names, restricted := testedBy[principle]
	return !restricted || slices.ContainsFunc(strings.Fields(names), func(name string) bool { return name == gate || name == check })
}
