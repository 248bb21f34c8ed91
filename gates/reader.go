package gates

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks/schema"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// prepareReader gives the export reader the config's field mapping.
func (r *run) prepareReader() error {
	r.reader = export.NewReader(r.config.Mapping)
	return nil
}

// observe asks to see the exports that the user named.
func (r *run) observe(o export.Observer) { r.observers = append(r.observers, o) }

// observeFound asks to see those and the stores found under DIR as well.
func (r *run) observeFound(o export.Observer) {
	r.observe(o)
	r.foundObservers = append(r.foundObservers, o)
}

// readExports makes the one pass over the exports, if any gate wants it.
func (r *run) readExports() (err error) {
	if r.summary, err = r.pull(r.exports, r.observers); err != nil {
		return err
	}
	found, err := r.pull(r.found, r.foundObservers)
	if err != nil {
		return err
	}
	r.withFound = export.Join(r.summary, found)
	// Whichever gates run, a verdict on part of a listing must say that it is one.
	if len(r.summary.Exports) > 0 {
		schema.ReportCuts(r.pass(schema.CutOff), r.summary, r.config.ExportComplete)
	}
	return nil
}

func (r *run) pull(sources []evidence.Source, observers []export.Observer) (*export.Summary, error) {
	if len(observers) == 0 || len(sources) == 0 {
		return new(export.Summary), nil
	}
	return r.reader.Read(r.ctx, sources, append(slices.Clip(observers), r.malformedObserver())...)
}
