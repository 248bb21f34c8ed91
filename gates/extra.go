package gates

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/gate"
)

// Extra is a program's own check. It counts as a built-in one does: for the
// verdict, for exceptions, for Since and in the report.
type Extra struct {
	// Gate names the gate that it joins, such as "records".
	Gate  string
	Check checks.Check
	// Each, if set, sees every record of the exports, on any core.
	Each func(*checks.Pass, Record)
	// Finish, if set, then sees the audited tree, which is nil when evidence is audited alone.
	Finish func(*checks.Pass, fs.FS)
}

// Record is one memory, from an export of any format.
type Record struct {
	// Place locates a finding about the record.
	Place checks.Place
	// Owner is the id of the person whom it is about, if the format has one.
	Owner string
	// Text is the memory itself. A finding must not quote it.
	Text string
}

// withExtra returns the gates with the program's checks joined to them.
func withExtra(all []gate.Gate, extra []Extra) ([]gate.Gate, error) {
	for n, e := range extra {
		i := slices.IndexFunc(all, func(g gate.Gate) bool { return g.Name == e.Gate })
		_, builtIn := Find(e.Check.ID)
		switch {
		case i < 0:
			return nil, fmt.Errorf("extra check %q: there is no gate %q; gates.All lists them", e.Check.ID, e.Gate)
		case e.Check.ID == "" || builtIn || slices.ContainsFunc(extra[:n], func(other Extra) bool { return other.Check.ID == e.Check.ID }):
			return nil, fmt.Errorf("extra check %q: give it an ID that no other check has", e.Check.ID)
		}
		all[i].Checks, all[i].Start = append(slices.Clip(all[i].Checks), e.Check), e.after(all[i].Start)
	}
	return all, nil
}

// after adds the check to the work of a gate.
func (e Extra) after(start func(gate.Audit) (gate.Work, error)) func(gate.Audit) (gate.Work, error) {
	return func(a gate.Audit) (gate.Work, error) {
		work, err := start(a)
		own := gate.Feed(a, checks.Stream[Record, fs.FS]{Check: e.Check, Each: e.Each, Finish: e.Finish})
		if e.Each != nil {
			work.Exports = append(slices.Clip(work.Exports), func() export.Visitor {
				judge, merge := own.Batch()
				return export.Visitor{Merge: merge, Record: func(r *export.Record) {
					judge(Record{checks.Place{Subject: r.ID, Path: r.Path, Line: r.Line}, r.SubjectID, r.Content})
				}}
			})
		}
		work.Finish = gate.InTurn(func(gate.Seen) error {
			var files fs.FS
			if tree := a.Inputs().Tree; tree != nil {
				files = tree.FS
			}
			own.Finish(files)
			return nil
		}, work.Finish)
		return work, err
	}
}
