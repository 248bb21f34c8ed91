package gates

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/logging"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

// observeLogs asks to see the pass over the logs.
func (r *run) observeLogs(o ...telemetry.Observer) { r.logObservers = append(r.logObservers, o...) }

// readLogs makes the one pass over the logs. Each gate that observes them
// calls it as it finishes, and the first call serves them all.
func (r *run) readLogs() error {
	observers := r.logObservers
	if r.logObservers = nil; len(observers) == 0 {
		return nil
	}
	return r.readEntries(r.logs, "", append(observers, r.damageObserver())...)
}

// readBesideLogs reads what a gate's own section names, unless it is among the logs too.
func (r *run) readBesideLogs(kind string, paths []string, only telemetry.Format, o telemetry.Observer) error {
	sources, err := r.configured(kind, paths...)
	if err != nil {
		return err
	}
	return r.readEntries(slices.DeleteFunc(sources, r.isLog), only, o, r.damageObserver())
}

// isLog reports whether the pass over the logs covers the source.
func (r *run) isLog(s evidence.Source) bool {
	return slices.ContainsFunc(r.logs, func(log evidence.Source) bool {
		return s.OnDisk == log.OnDisk && (s.OnDisk != "" || s.Path == log.Path) ||
			log.IsDir() && log.OnDisk != "" && strings.HasPrefix(s.OnDisk, log.OnDisk+string(filepath.Separator))
	})
}

// readEntries reads sources as logs, which must have the format only, if that is set.
func (r *run) readEntries(sources []evidence.Source, only telemetry.Format, observers ...telemetry.Observer) error {
	files, err := evidence.Files(sources)
	if err != nil || len(files) == 0 {
		return err
	}
	mapping := telemetry.Mapping{Fields: r.config.Logging.Fields, Events: r.config.Logging.Events}
	return telemetry.Reader{Mapping: mapping, Only: only}.Read(r.ctx, files, observers...)
}

func (r *run) damageObserver() telemetry.Observer { return observer(r, logging.Damaged) }

// observer shows each entry to checks that conclude nothing from them all.
func observer[F any](r *run, streams ...checks.Stream[*telemetry.Entry, F]) telemetry.Observer {
	all := feed(r, streams)
	return func() (func(*telemetry.Entry), func()) {
		fork := all.fork()
		return fork.each, func() { all.merge(fork) }
	}
}
