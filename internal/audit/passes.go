package audit

import (
	"cmp"
	"context"
	"slices"

	"github.com/wayaudit/wayaudit/checks/behavior"
	"github.com/wayaudit/wayaudit/checks/schema"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
	"github.com/wayaudit/wayaudit/internal/gate"
)

// work starts the gates, reads the evidence that they share, and finishes them stage by stage.
func (r *Run) work(gates []gate.Gate) (err error) {
	defer func() { err = cmp.Or(context.Cause(r.ctx), err) }()
	// Asked again at the end. Here it spares the user a long audit that cannot end well.
	if err := r.in.Snapshot.Complete(r.in.Volatile.Covers); err != nil {
		return err
	}
	if slices.ContainsFunc(gates, func(g gate.Gate) bool { return g.Discovers }) {
		if err := r.in.Discover(r.ctx); err != nil {
			return err
		}
	}
	slices.SortStableFunc(gates, func(a, b gate.Gate) int { return cmp.Compare(a.Stage, b.Stage) })
	works := make([]gate.Work, len(gates))
	for i, g := range gates {
		if works[i], err = g.Start(r); err != nil {
			return err
		}
	}
	probes, err := r.readShared(works)
	if err != nil {
		return err
	}
	for i, work := range works {
		works[i] = gate.Work{} // what a gate gathered can be freed once it has finished
		if work.Finish != nil {
			if err := work.Finish(r.seen); err != nil {
				return err
			}
		}
		if work.Probes != nil && len(r.in.Probes) > 0 {
			work.Probes(probes)
		}
	}
	return nil
}

// readShared reads each kind of shared evidence once, if any gate wants it.
// Whichever gates run, a verdict on evidence that was cut off must say so.
func (r *Run) readShared(works []gate.Work) (probes behavior.Probes, err error) {
	var all gate.Work
	wantsProbes := false
	for _, w := range works {
		all.Exports, all.Found, all.Logs = append(all.Exports, w.Exports...), append(all.Found, w.Found...), append(all.Logs, w.Logs...)
		wantsProbes = wantsProbes || w.Probes != nil
	}
	named, err := gate.ReadExports(r, r.in.Exports, all.Exports...)
	if err != nil {
		return nil, err
	}
	found, err := gate.ReadExports(r, r.in.Found, all.Found...)
	if err != nil {
		return nil, err
	}
	r.seen, r.exportsRead = gate.Seen{Named: named, All: export.Join(named, found)}, len(all.Exports) > 0
	if len(named.Exports) > 0 {
		gate.Judge(r, named, schema.Cuts(r.in.Config.ExportComplete))
	}
	if err := gate.ReadLogs(r, r.in.Logs, "", all.Logs...); err != nil || !wantsProbes || len(r.in.Probes) == 0 {
		return nil, err
	}
	if probes, err = transcript.Read(r.in.Probes); err == nil {
		gate.Judge(r, probes, behavior.Incomplete)
	}
	return probes, err
}
