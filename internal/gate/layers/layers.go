// Package layers is the gate on diagnostic queries and the layers that they declare.
package layers

import (
	"github.com/wayaudit/wayaudit"
	"github.com/wayaudit/wayaudit/checks/layers"
	"github.com/wayaudit/wayaudit/internal/evidence/declaration"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
	"github.com/wayaudit/wayaudit/internal/shape"
)

// Gate finds queries among the logs, and in the files that the config names.
var Gate = gate.Gate{
	Name:   "layers",
	Title:  "Memory layers behind the answers",
	Checks: append(gate.DescribeStreams(layers.Queries), layers.Taxonomy.Check),
	Reads:  []inputs.Kind{inputs.Log},
	Start:  start,
}

var querySchema = shape.BuiltIn(wayaudit.QuerySchema)

func start(a gate.Audit) (gate.Work, error) {
	in := a.Inputs()
	section := in.Config.Layers
	file, text, err := in.Document("layers", "json", section.File, declaration.LayersFile)
	if err != nil {
		return gate.Work{}, err
	}
	if file != nil {
		taxonomy, err := declaration.Layers(file.Path, text)
		if err != nil {
			return gate.Work{}, file.Wrap(err)
		}
		gate.Judge(a, taxonomy, layers.Taxonomy)
	}
	queries, totals := gate.Feed(a, layers.Queries...), new(layers.Totals)
	observe := func() (func(*telemetry.Entry), func()) {
		part := new(layers.Totals)
		judge, merge := queries.BatchWith(func() { totals.Merge(part) })
		return func(e *telemetry.Entry) {
			if e.Format == telemetry.Queries && e.Fault == nil {
				query := layers.NewQuery(e, querySchema(), in.Standard.Layers)
				judge(query)
				part.Add(query)
			}
		}, merge
	}
	return gate.Work{Logs: []telemetry.Observer{observe}, Finish: func(gate.Seen) error {
		if err := gate.ReadBesideLogs(a, "queries", section.Queries, telemetry.Queries, observe); err != nil {
			return err
		}
		queries.Finish(totals)
		return nil
	}}, nil
}
