package gates

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/logging"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/signing"
)

var loggingGate = Gate{
	Name:   "logging",
	Title:  "Logs are whole, signed and clean",
	Checks: append([]checks.Check{logging.Damaged.Check}, describeStreams(logging.All)...),
	start:  startLogging,
}

// maxChainRuns bounds the memory spent on a log whose every link is wrong.
const maxChainRuns = 50_000

func startLogging(r *run) (func() error, error) {
	keys, err := r.keyring()
	if err != nil {
		return nil, err
	}
	section := r.config.Logging
	facts := &logging.Facts{
		Keys:      keys,
		Retention: logging.Retention{Path: r.configPath, Months: section.RetentionMonths, Regulated: section.Regulated, WORM: section.WORM},
	}
	if len(r.logs) > 0 {
		facts.Chain = signing.Chain{Starts: section.Start, Heads: section.Head, PerFile: true, MaxRuns: maxChainRuns}
	}
	all := feed(r, logging.All)
	r.observeLogs(func() (func(*telemetry.Entry), func()) {
		batch, fork := facts.Batch(), all.fork()
		return func(e *telemetry.Entry) { fork.each(batch.Add(e)) }, func() {
			facts.Merge(batch)
			all.merge(fork)
		}
	})
	return func() error {
		if err := r.readLogs(); err != nil {
			return err
		}
		all.finish(facts)
		return nil
	}, nil
}
