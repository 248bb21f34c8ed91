// Package logging is the gate on logs: their fields, signatures and content.
package logging

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/logging"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/evidence/trail"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// Gate sees every entry of the logs.
var Gate = gate.Gate{
	Name:   "logging",
	Title:  "Logs and their signatures",
	Checks: slices.Concat([]checks.Check{logging.Damaged.Check}, gate.DescribeStreams(logging.All), gate.Describe(logging.Invariants)),
	Reads:  []inputs.Kind{inputs.Log},
	Start:  start,
}

// maxChainRuns bounds the memory spent on a log whose every link is wrong.
const maxChainRuns = 50_000

func start(a gate.Audit) (gate.Work, error) {
	in := a.Inputs()
	keys, err := in.Keyring()
	if err != nil {
		return gate.Work{}, err
	}
	section := in.Config.Logging
	facts := &logging.Facts{
		Keys: keys, CriticalLoggers: section.CriticalLoggers,
		Retention: logging.Retention{Path: in.ConfigPath, Months: section.RetentionMonths, Regulated: section.Regulated, WORM: section.WORM},
	}
	if len(in.Logs) > 0 {
		facts.Chain = signing.Chain{Starts: section.Start, Heads: section.Head, PerFile: true, MaxRuns: maxChainRuns}
	}
	all := gate.Feed(a, logging.All...)
	observe := func() (func(*telemetry.Entry), func()) {
		batch := facts.Batch()
		judge, merge := all.BatchWith(func() { facts.Merge(batch) })
		return func(e *telemetry.Entry) { judge(batch.Add(e)) }, merge
	}
	ties := trail.New()
	work := gate.Work{Logs: []telemetry.Observer{observe, ties.ObserveLog}, Finish: func(gate.Seen) error {
		all.Finish(facts)
		gate.Judge(a, ties, logging.Invariants...)
		return nil
	}}
	if len(in.Logs) > 0 {
		work.Exports = []export.Observer{ties.ObserveExport}
	}
	return work, nil
}
