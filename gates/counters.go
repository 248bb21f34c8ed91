package gates

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/wayaudit/wayaudit/checks/counters"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/declaration"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

var countersGate = Gate{
	Name:   "counters",
	Title:  "Repeated faults are aggregated, halted or escalated",
	Checks: append(describe(counters.Declarations), describeStreams(counters.Replay)...),
	start:  startCounters,
}

func startCounters(r *run) (func() error, error) {
	declared, err := r.declaredCounters()
	if err != nil {
		return nil, err
	}
	judge(r, counters.Declarations, declared)
	facts, replay := &counters.Facts{Budgets: counters.NewBudgets(r.env.Standard, declared)}, feed(r, counters.Replay)
	r.observeLogs(func() (func(*telemetry.Entry), func()) {
		events, fork := new(counters.Events), replay.fork()
		each := func(e *telemetry.Entry) {
			events.Add(e, &facts.Budgets)
			fork.each(e)
		}
		return each, func() {
			facts.Log.Merge(events)
			replay.merge(fork)
		}
	})
	return func() error {
		err := r.readLogs()
		if err == nil && facts.Log.NeedsAlerts() {
			err = r.readSink("alert sink", declared[counters.Recovery].AlertSink, &facts.Alerts, &facts.Budgets, observer(r, counters.IncompleteEvent))
		}
		if err == nil && facts.Log.NeedsWork() {
			err = r.readSink("work sink", declared[counters.Noise].WorkSink, &facts.Work, &facts.Budgets)
		}
		if err == nil {
			replay.finish(facts)
		}
		return err
	}, nil
}

// declaredCounters returns the config's declarations, laid over those of the repository's file.
func (r *run) declaredCounters() (counters.Declared, error) {
	section := r.config.Counters
	declared, err := readDeclaration(r, "counters", section.File, declaration.CountersFile, declaration.Counters)
	if declared == nil {
		declared = counters.Declared{}
	}
	for id, c := range map[string]*config.Counter{counters.Noise: section.I10, counters.Recovery: section.I11, counters.Escalation: section.I12} {
		if c != nil {
			declared[id] = declaration.Counter{
				Path: r.configPath, Threshold: c.Threshold, Key: c.Key, Action: c.Action,
				WindowType: c.Window.Type, WindowSize: c.Window.Size, GluedWindow: c.Window.Glued,
				AlertSink: c.AlertSink, WorkSink: c.WorkSink, RepeatSchedule: c.RepeatSchedule,
			}.Over(declared[id])
		}
	}
	return declared, err
}

// readDeclaration parses the file that the config names or, failing that, the
// usual one of the audited tree. With neither it returns the zero value.
func readDeclaration[T any](r *run, kind, named, usual string, parse func(path string, text []byte) (T, error)) (none T, err error) {
	sources, err := r.configured(kind, named)
	if named == "" && r.tree != nil {
		sources = make([]evidence.Source, 1)
		if sources[0], err = r.treeSource(kind, usual); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
			return none, nil
		}
	}
	if err != nil || len(sources) == 0 {
		return none, err
	}
	file := sources[0].File(sources[0].Name)
	text, err := file.ReadDocument("json")
	if err != nil {
		return none, err
	}
	declared, err := parse(file.Path, text)
	return declared, file.Wrap(err)
}

// readSink reads a declared sink. Unlike other evidence it may be missing,
// which is the very fault that its check looks for. The further observers see it
// unless it is among the logs, where they have seen it already.
func (r *run) readSink(kind, name string, sink *counters.Sink, budgets *counters.Budgets, also ...telemetry.Observer) error {
	if counters.KeepsNothing(name) {
		return nil
	}
	outside := filepath.IsAbs(name) || !filepath.IsLocal(filepath.Join(r.configDir, name))
	if outside && !r.trusted || name == "syslog" || name == "journald" || strings.Contains(name, "://") {
		sink.State = counters.OutOfReach
		return nil
	}
	sink.State = counters.Read
	sources, err := r.configured(kind, name)
	if slices.ContainsFunc(sources, r.isLog) {
		also = nil
	}
	if err == nil {
		err = r.readEntries(sources, "", append(also, func() (func(*telemetry.Entry), func()) {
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
