// Package assembly is the gate on how contexts are put together, and on the cap on protected memories.
package assembly

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit"
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/assembly"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/lifecycle"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
	"github.com/wayaudit/wayaudit/internal/shape"
)

// Gate finds contexts and cap events among the logs, and in the files that the config names.
var Gate = gate.Gate{
	Name:   "assembly",
	Title:  "Prompts sent to the model",
	Checks: append(gate.DescribeStreams(contextChecks(nil)), gate.DescribeStreams(assembly.Events)...),
	Reads:  []inputs.Kind{inputs.Log},
	Start:  start,
}

var contextSchema = shape.BuiltIn(wayaudit.ContextSchema)

func contextChecks(records *lifecycle.Standings) []checks.Stream[*assembly.Context, *assembly.Totals] {
	return append(slices.Clip(assembly.Contexts), assembly.Unfit(records))
}

func start(a gate.Audit) (gate.Work, error) {
	in := a.Inputs()
	section := in.Config.Assembly
	zone := *cmp.Or(section.CriticalZoneFraction, &in.Standard.CriticalZone)
	records := lifecycle.NewStandings()
	var observeRecords []export.Observer
	if len(in.Logs)+len(section.Contexts) > 0 {
		observeRecords = append(observeRecords, records.Observe)
	}
	contexts, totals := gate.Feed(a, contextChecks(records)...), new(assembly.Totals)
	observeContexts := func() (func(*telemetry.Entry), func()) {
		part := new(assembly.Totals)
		judge, merge := contexts.BatchWith(func() { totals.Merge(part) })
		return func(e *telemetry.Entry) {
			if e.Format == telemetry.Contexts && e.Fault == nil {
				context := assembly.NewContext(e, contextSchema(), zone)
				judge(context)
				part.Add(context)
			}
		}, merge
	}
	var events []assembly.CapEvent
	caps := gate.Feed(a, assembly.Events...)
	observeEvents := func() (func(*telemetry.Entry), func()) {
		var part []assembly.CapEvent
		judge, merge := caps.BatchWith(func() { events = append(events, part...) })
		return func(e *telemetry.Entry) {
			if event, ok := assembly.NewCapEvent(e); ok {
				judge(e)
				part = append(part, event)
			}
		}, merge
	}
	return gate.Work{Exports: observeRecords, Logs: []telemetry.Observer{observeContexts, observeEvents}, Finish: func(gate.Seen) error {
		if err := gate.ReadBesideLogs(a, "contexts", section.Contexts, telemetry.Contexts, observeContexts); err != nil {
			return err
		}
		if err := gate.ReadBesideLogs(a, "cap events", section.Events, telemetry.JSONLines, observeEvents); err != nil {
			return err
		}
		contexts.Finish(totals)
		declared := assembly.Cap{
			Path: in.ConfigPath, Evicts: section.Evicts(),
			Size: in.Config.Records.AliveCap, EscalateAfter: in.Config.Records.EscalateAfterDenials,
		}
		caps.Finish(assembly.Replay(declared, events))
		return nil
	}}, nil
}
