// Package readonly is the gate on the audit itself, which may change nothing (P10).
package readonly

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/readonly"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Gate compares the snapshot, once every other gate has finished.
var Gate = gate.Gate{
	Name:   "read-only",
	Title:  "Changes to the audited files during the audit",
	Checks: gate.Describe(readonly.Rules),
	Stage:  gate.SelfCheck,
	Start: func(a gate.Audit) (gate.Work, error) {
		return gate.Work{Finish: func(gate.Seen) error { return verify(a) }}, nil
	},
}

func verify(a gate.Audit) error {
	in := a.Inputs()
	if err := in.Snapshot.Complete(in.Volatile.Covers); err != nil {
		return err
	}
	isolation := in.Options.Isolation
	facts := readonly.Facts{
		Verification: in.Snapshot.Verify(),
		Redirected:   in.Snapshot.Locate(isolation.Streams...),
		Exits:        in.Snapshot.Exits(),
		Confinement:  cmp.Or(isolation.Confinement, "the process was not confined; only the snapshot shows that the audit changed nothing"),
	}
	var err error
	if facts.Volatile, facts.Unwatched, err = in.Unwatched(); err != nil {
		return err
	}
	facts.Changes = slices.DeleteFunc(facts.Changes, func(c tree.Change) bool {
		return in.Volatile.Excuse(c.Path) || c.Kind == tree.Modified && slices.Contains(facts.Redirected, c.Path)
	})
	for _, output := range isolation.Outputs {
		if name, inside := in.InTree(output); inside {
			facts.Outputs = append(facts.Outputs, name)
		}
	}
	gate.Judge(a, facts, readonly.Rules...)
	for _, name := range in.Absent {
		a.Pass(readonly.Changed).Limitf("%s is configured as local and is not on this machine, so it was not checked", checks.Name(name))
	}
	for _, name := range in.Unstaged {
		a.Pass(readonly.Changed).Limitf("%s is configured but not in the index, so --staged did not check it", checks.Name(name))
	}
	return nil
}
