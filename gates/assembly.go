package gates

import (
	"cmp"
	"sync"

	"github.com/wayaudit/wayaudit"
	"github.com/wayaudit/wayaudit/checks/assembly"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/shape"
)

var assemblyGate = Gate{
	Name:   "assembly",
	Title:  "Contexts are fenced, within budget and well ordered",
	Checks: append(describeStreams(assembly.Contexts), describeStreams(assembly.Events)...),
	start:  startAssembly,
}

var contextSchema = builtInSchema(wayaudit.ContextSchema)

// builtInSchema compiles one of our own schemas on first use. A test compiles them all.
func builtInSchema(document []byte) func() *shape.Schema {
	return sync.OnceValue(func() *shape.Schema {
		schema, err := shape.Compile(document)
		if err != nil {
			panic(err)
		}
		return schema
	})
}

func startAssembly(r *run) (func() error, error) {
	section := r.config.Assembly
	zone := *cmp.Or(section.CriticalZoneFraction, &r.env.Standard.CriticalZone)
	contexts, totals := feed(r, assembly.Contexts), new(assembly.Totals)
	observeContexts := func() (func(*telemetry.Entry), func()) {
		fork, part := contexts.fork(), new(assembly.Totals)
		each := func(e *telemetry.Entry) {
			if e.Format == telemetry.Contexts && e.Fault == nil {
				context := assembly.NewContext(e, contextSchema(), zone)
				fork.each(context)
				part.Add(context)
			}
		}
		return each, func() {
			contexts.merge(fork)
			totals.Merge(part)
		}
	}
	var events []assembly.CapEvent
	caps := feed(r, assembly.Events)
	observeEvents := func() (func(*telemetry.Entry), func()) {
		var part []assembly.CapEvent
		fork := caps.fork()
		each := func(e *telemetry.Entry) {
			if event, ok := assembly.NewCapEvent(e); ok {
				fork.each(e)
				part = append(part, event)
			}
		}
		return each, func() {
			caps.merge(fork)
			events = append(events, part...)
		}
	}
	r.observeLogs(observeContexts, observeEvents)
	return func() error {
		if err := r.readLogs(); err != nil {
			return err
		}
		if err := r.readBesideLogs("contexts", section.Contexts, telemetry.Contexts, observeContexts); err != nil {
			return err
		}
		if err := r.readBesideLogs("cap events", section.Events, telemetry.JSONLines, observeEvents); err != nil {
			return err
		}
		contexts.finish(totals)
		declared := assembly.Cap{
			Path: r.configPath, Evicts: section.Evicts(),
			Size: r.config.Records.AliveCap, EscalateAfter: r.config.Records.EscalateAfterDenials,
		}
		caps.finish(assembly.Replay(declared, events))
		return nil
	}, nil
}
