// Package gates runs an audit from a Go program. [Run] audits, and package
// report turns its result into the standard's report.
//
// Unlike the command line, Run changes nothing about the process: it gives up
// no rights, and leaves the garbage collector as it is.
package gates

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/audit"
	"github.com/wayaudit/wayaudit/internal/gate"
)

// Gate describes a named group of checks. Changing one changes no audit: to
// add a check to a gate, use [Options.Extra].
type Gate struct {
	Name string
	// Title says in a few words what the gate judges.
	Title string
	// Needs names the gate's main evidence, where its first check does not.
	Needs  string
	Checks []checks.Check
}

// All lists the gates in the order of the report.
func All() []Gate {
	var all []Gate
	for _, g := range list() {
		all = append(all, describe(g))
	}
	return all
}

// Catalog lists every check by gate: those of [All], then the checks on exceptions.
func Catalog() []Gate { return append(All(), describe(audit.Exceptions)) }

func describe(g gate.Gate) Gate { return Gate{g.Name, g.Title, g.Needs, slices.Clone(g.Checks)} }

// Find returns the check with this id.
func Find(id string) (checks.Check, bool) {
	for _, g := range append(list(), audit.Exceptions) {
		if i := slices.IndexFunc(g.Checks, func(c checks.Check) bool { return c.ID == id }); i >= 0 {
			return g.Checks[i], true
		}
	}
	return checks.Check{}, false
}
