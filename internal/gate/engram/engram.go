// Package engram is the gate on Engram's evidence contract.
package engram

import (
	"github.com/wayaudit/wayaudit/checks"
	engramchecks "github.com/wayaudit/wayaudit/checks/engram"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate judges each memory as it is read, and then the stores as wholes.
var Gate = gate.Gate{
	Name:      "engram",
	Title:     "Engram's evidence contract",
	Checks:    all,
	Reads:     []inputs.Kind{inputs.Export},
	Discovers: true,
	Start:     start,
}

var all = append(gate.Describe(engramchecks.Memories), gate.Describe(engramchecks.Stores)...)

func start(a gate.Audit) (gate.Work, error) {
	if in := a.Inputs(); len(in.Exports)+len(in.Found) == 0 {
		return gate.Work{}, nil
	}
	var streams []checks.Stream[*engram.Store, struct{}]
	for _, rule := range engramchecks.Memories {
		streams = append(streams, checks.Stream[*engram.Store, struct{}]{Check: rule.Check, Each: rule.Run})
	}
	memories, facts := gate.Feed(a, streams...), new(engramchecks.Facts)
	observe := func() export.Visitor {
		part := new(engramchecks.Facts)
		judge, merge := memories.BatchWith(func() { facts.Merge(part) })
		return export.Visitor{Merge: merge, Engram: func(s *engram.Store) {
			judge(s)
			part.Add(s)
		}}
	}
	return gate.Work{Exports: []export.Observer{observe}, Found: []export.Observer{observe}, Finish: func(gate.Seen) error {
		if !facts.Empty() {
			gate.Judge(a, facts, engramchecks.Stores...)
			return nil
		}
		for _, check := range all {
			a.Pass(check).NotApplicable("the export is not from Engram")
		}
		return nil
	}}, nil
}
