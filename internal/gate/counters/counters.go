// Package counters is the gate on repeated faults: the counters of I10 to I12.
package counters

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks/counters"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence/declaration"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate replays the logs against the declared counters.
var Gate = gate.Gate{
	Name:   "counters",
	Title:  "Reactions to repeated faults",
	Checks: append(gate.Describe(counters.Declarations), gate.DescribeStreams(counters.Replay)...),
	Reads:  []inputs.Kind{inputs.Log},
	Start:  start,
}

func start(a gate.Audit) (gate.Work, error) {
	declared, err := declaredCounters(a.Inputs())
	if err != nil {
		return gate.Work{}, err
	}
	gate.Judge(a, declared, counters.Declarations...)
	facts, replay := &counters.Facts{Budgets: counters.NewBudgets(a.Env().Standard, declared)}, gate.Feed(a, counters.Replay...)
	observe := func() (func(*telemetry.Entry), func()) {
		events := new(counters.Events)
		judge, merge := replay.BatchWith(func() { facts.Log.Merge(events) })
		return func(e *telemetry.Entry) {
			events.Add(e, &facts.Budgets)
			judge(e)
		}, merge
	}
	return gate.Work{Logs: []telemetry.Observer{observe}, Finish: func(gate.Seen) (err error) {
		if facts.Log.NeedsAlerts() {
			err = readSink(a, "alert sink", declared[counters.Recovery].AlertSink, &facts.Alerts, &facts.Budgets, gate.Feed(a, counters.IncompleteEvent).Batch)
		}
		if err == nil && facts.Log.NeedsWork() {
			err = readSink(a, "work sink", declared[counters.Noise].WorkSink, &facts.Work, &facts.Budgets)
		}
		if err == nil {
			replay.Finish(facts)
		}
		return err
	}}, nil
}

// declaredCounters returns the config's declarations, laid over those of the repository's file.
func declaredCounters(in *inputs.Set) (counters.Declared, error) {
	section := in.Config.Counters
	file, text, err := in.Document("counters", "json", section.File, declaration.CountersFile)
	if err != nil {
		return nil, err
	}
	declared := counters.Declared{}
	if file != nil {
		inFile, err := declaration.Counters(file.Path, text)
		if err != nil {
			return nil, file.Wrap(err)
		}
		maps.Copy(declared, inFile)
	}
	for id, c := range map[string]*config.Counter{counters.Noise: section.I10, counters.Recovery: section.I11, counters.Escalation: section.I12} {
		if c != nil {
			declared[id] = declaration.Counter{
				Path: in.ConfigPath, Threshold: c.Threshold, Key: c.Key, Action: c.Action,
				WindowType: c.Window.Type, WindowSize: c.Window.Size, GluedWindow: c.Window.Glued,
				AlertSink: c.AlertSink, WorkSink: c.WorkSink, RepeatSchedule: c.RepeatSchedule,
			}.Over(declared[id])
		}
	}
	return declared, nil
}

// readSink reads a declared sink. Unlike other evidence it may be missing,
// which is the very fault that its check looks for. The further observers see it
// unless it is among the logs, where they have seen it already.
func readSink(a gate.Audit, kind, name string, sink *counters.Sink, budgets *counters.Budgets, also ...telemetry.Observer) error {
	if counters.KeepsNothing(name) {
		return nil
	}
	in := a.Inputs()
	if _, outside := in.Locate(kind, name); outside != nil || name == "syslog" || name == "journald" || strings.Contains(name, "://") {
		sink.State = counters.OutOfReach
		return nil //nolint:nilerr // a sink outside the tree is a finding
	}
	sink.State = counters.Read
	sources, err := in.Configured(kind, name)
	if slices.ContainsFunc(sources, in.IsLog) {
		also = nil
	}
	if err == nil {
		err = in.ReadLogs(a.Context(), sources, "", append(also, func() (func(*telemetry.Entry), func()) {
			part := new(counters.Sink)
			return func(e *telemetry.Entry) { part.Add(e, budgets) }, func() { sink.Merge(part) }
		})...)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		sink.State = counters.Absent
	case errors.Is(err, telemetry.ErrBinary), err == nil && len(sources) == 0: // the latter is not staged
		sink.State = counters.OutOfReach
	default:
		return err
	}
	return nil
}
