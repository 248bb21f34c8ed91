package jsonstream

import "github.com/wayaudit/wayaudit/internal/jsontree"

// Damaged returns an item that does not parse, for a reader that makes items of something other than JSON.
func Damaged(line int, problem jsontree.Problem, detail string) Item {
	return Item{Line: line, fault: &Fault{line, problem, detail}}
}
