package gates

import "github.com/wayaudit/wayaudit/checks/erasure"

var erasureGate = Gate{
	Name:   "erasure",
	Title:  "Deleted memories are gone",
	Checks: erasure.All,
	start:  func(*run) (func() error, error) { return nil, nil },
}
