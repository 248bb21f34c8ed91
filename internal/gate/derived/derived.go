// Package derived is the gate on what is made from records: vectors, summaries and consolidated facts.
package derived

import (
	"github.com/wayaudit/wayaudit/checks/derived"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/lineage"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate holds the export against an earlier one, the vector index and the logs.
var Gate = gate.Gate{
	Name:   "derived",
	Title:  "Freshness of vectors and summaries",
	Needs:  "an export with vectors, and an earlier one (--export, --before)",
	Checks: gate.Describe(derived.Rules),
	Reads:  []inputs.Kind{inputs.Export, inputs.Before, inputs.Store, inputs.Log},
	Start:  start,
}

func start(a gate.Audit) (gate.Work, error) {
	in := a.Inputs()
	if len(in.Exports) == 0 {
		return gate.Work{}, nil
	}
	facts := derived.Facts{Export: lineage.NewExport(), Extractions: lineage.Extractions{}}
	return gate.Work{
		Exports: []export.Observer{facts.Export.Observe},
		Logs:    []telemetry.Observer{facts.Extractions.Observe},
		Finish: func(seen gate.Seen) (err error) {
			facts.Export.Close()
			facts.Complete = in.Config.ExportComplete && seen.Named.CutOff == "" && seen.Named.Malformed == 0
			if before := evidence.Rereadable(in.Before); len(before) > 0 {
				facts.Earlier = lineage.NewEarlier(facts.Export)
				summary, err := in.Reader.Read(a.Context(), before, facts.Earlier.Observe)
				if err != nil {
					return err
				}
				facts.Earlier.Unread = summary.Malformed
			}
			if facts.Indexes, err = readIndexes(a); err == nil {
				gate.Judge(a, facts, derived.Rules...)
			}
			return err
		},
	}, nil
}

// readIndexes keeps the index that the config names apart from that in the
// store's files, so that the first cannot cover for the second.
func readIndexes(a gate.Audit) (indexes []*lineage.Index, err error) {
	in := a.Inputs()
	listings, err := in.Configured("index", in.Config.Derived.Index...)
	if err != nil {
		return nil, err
	}
	idFiles, err := in.ConfiguredFiles("index", in.Config.Derived.IndexIDs)
	if err != nil {
		return nil, err
	}
	if len(listings)+len(idFiles) > 0 {
		named := &lineage.Index{Named: true}
		summary, err := gate.ReadExports(a, listings, named.Observe)
		if err != nil {
			return nil, err
		}
		for _, file := range idFiles {
			if err := named.ReadIDs(file); err != nil {
				return nil, err
			}
		}
		named.Partial, indexes = summary.CutOff != "" || summary.Malformed > 0, append(indexes, named)
	}
	files, err := stores.Inspect(a.Context(), in.Stores, in.Config.Erasure.MaxExpanded())
	if err != nil {
		return nil, err
	}
	defer files.Close()
	if found := lineage.IndexIn(files); len(found.Entries) > 0 {
		indexes = append(indexes, found)
	}
	return indexes, nil
}
