package gates

import (
	"github.com/wayaudit/wayaudit"
	"github.com/wayaudit/wayaudit/checks/layers"
	"github.com/wayaudit/wayaudit/internal/evidence/declaration"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

var layersGate = Gate{
	Name:   "layers",
	Title:  "Each answer is read by its declared layer",
	Checks: append(describeStreams(layers.Queries), layers.Taxonomy.Check),
	start:  startLayers,
}

var querySchema = builtInSchema(wayaudit.QuerySchema)

func startLayers(r *run) (func() error, error) {
	section := r.config.Layers
	taxonomy, err := readDeclaration(r, "layers", section.File, declaration.LayersFile, declaration.Layers)
	if err != nil {
		return nil, err
	}
	if taxonomy != nil {
		layers.Taxonomy.Run(r.pass(layers.Taxonomy.Check), taxonomy)
	}
	queries, totals := feed(r, layers.Queries), new(layers.Totals)
	observe := func() (func(*telemetry.Entry), func()) {
		fork, part := queries.fork(), new(layers.Totals)
		each := func(e *telemetry.Entry) {
			if e.Format == telemetry.Queries && e.Fault == nil {
				query := layers.NewQuery(e, querySchema(), r.env.Standard.Layers)
				fork.each(query)
				part.Add(query)
			}
		}
		return each, func() {
			queries.merge(fork)
			totals.Merge(part)
		}
	}
	r.observeLogs(observe)
	return func() error {
		if err := r.readLogs(); err != nil {
			return err
		}
		if err := r.readBesideLogs("queries", section.Queries, telemetry.Queries, observe); err != nil {
			return err
		}
		queries.finish(totals)
		return nil
	}, nil
}
