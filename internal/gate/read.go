package gate

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks/logging"
	"github.com/wayaudit/wayaudit/checks/schema"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

// ReadExports makes a pass over exports. Damaged items are reported whichever
// gates run, since a verdict on the rest must not hide them.
func ReadExports(a Audit, sources []evidence.Source, observers ...export.Observer) (*export.Summary, error) {
	if len(observers) == 0 || len(sources) == 0 {
		return new(export.Summary), nil
	}
	damaged := Feed(a, schema.Damaged)
	return a.Inputs().Reader.Read(a.Context(), sources, append(slices.Clip(observers), func() (v export.Visitor) {
		v.Malformed, v.Merge = damaged.Batch()
		return v
	})...)
}

// ReadLogs is [ReadExports] for logs, which must have the format only, if that is set.
func ReadLogs(a Audit, sources []evidence.Source, only telemetry.Format, observers ...telemetry.Observer) error {
	if len(observers) == 0 {
		return nil
	}
	return a.Inputs().ReadLogs(a.Context(), sources, only, append(slices.Clip(observers), Feed(a, logging.Damaged).Batch)...)
}

// ReadBesideLogs reads what a gate's own section of the config names, unless it is among the logs too.
func ReadBesideLogs(a Audit, kind string, paths []string, only telemetry.Format, o telemetry.Observer) error {
	sources, err := a.Inputs().Configured(kind, paths...)
	if err != nil {
		return err
	}
	return ReadLogs(a, slices.DeleteFunc(sources, a.Inputs().IsLog), only, o)
}
