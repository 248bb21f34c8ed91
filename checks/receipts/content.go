package receipts

import (
	"math"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/receipt"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Incomplete finds receipts that cannot be read or do not say what was deleted when.
var Incomplete = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "malformed-receipt",
		Clause:      "Way:P5 §3.3",
		Title:       "A deletion receipt is damaged or incomplete",
		Demands:     "Each receipt is whole JSON and gives the request, its time, its scope and a hash of the requester.",
		Needs:       needsReceipts,
		Limits:      "The fields of the export's tombstones are judged by tombstone-schema; here only their time is.",
		Remedy:      "Write each receipt whole, with the named field.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, it *Item) {
		if p.Examined(1); it.Erasure != nil {
			judgeErasure(p, it)
			return
		}
		if at := evidence.TimeOf(it.Log.Get("timestamp")); at.Stated && !at.Valid {
			p.Failf(it.place("timestamp"), "timestamp is not an ISO 8601 time")
		}
		for _, field := range [...]string{"request_id", "timestamp", "scope", "requestor_hash"} {
			if !it.InExport && it.Log.Get(field).Scalar() == "" {
				p.Failf(it.place("no "+field), "%s is missing", field)
			}
		}
	},
}

// judgeErasure is Incomplete for a receipt of the Tombstone program.
func judgeErasure(p *checks.Pass, it *Item) {
	for _, field := range [...]string{"receipt_id", "created_ms", "scope", "subject"} {
		if it.Doc.Get(field).Scalar() == "" {
			p.Failf(it.place("no "+field), "%s is missing", field)
		}
	}
	listed := map[receipt.Outcome]int{}
	for _, a := range it.Erasure.Artifacts {
		listed[a.Outcome]++
		if a.ID == "" || !slices.Contains(receipt.Outcomes, a.Outcome) {
			p.Failf(it.place("status"), "a status names no artifact, or has an outcome that Tombstone does not write")
			return
		}
	}
	for _, outcome := range receipt.Outcomes {
		if counted, _ := it.Doc.Get("counts", string(outcome)).Float(); counted != float64(listed[outcome]) {
			p.Failf(it.place("counts"), "counts gives %g artifacts as %s, and the receipt lists %d", counted, outcome, listed[outcome])
		}
	}
}

// ReportDamaged records an item that is not JSON in a pass of Incomplete.
func ReportDamaged(p *checks.Pass, path string, fault *jsonstream.Fault) {
	p.Examined(1)
	p.Failf(checks.Place{Path: path, Line: fault.Line, Kind: string(fault.Problem)}, "%s: %s", fault.Problem, fault.Detail)
}

// cascade names the counts of the six steps of a deletion, as the tombstone's schema does.
var cascade = [...]string{"graph_edges", "nodes", "embeddings_fk", "facts_fk", "artifacts", "rounds"}

var missingLayerCount = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "missing-layer-count",
		Clause:      "Way:P5",
		Title:       "A deletion receipt does not count all six kinds of data",
		Demands:     "layer_counts says how many graph edges, nodes, embeddings, facts, artifacts and rounds were removed.",
		Needs:       needsReceipts,
		Limits:      "The counts are taken on trust. A receipt that counts nothing at all is a flag. So is the lack of these counts in Tombstone's receipts, unless the audit has --profile or --gate schema.",
		Remedy:      "Write all six counts, with 0 for a layer that the system does not have.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, it *Item) {
		if p.Examined(1); it.Erasure != nil {
			if len(it.Erasure.Artifacts) == 0 {
				p.Flagf(it.place("nothing removed"), "the receipt lists no artifact: it is for a deletion that removed nothing")
			}
			return
		}
		zeros, counts := 0, it.Log.Get("layer_counts")
		if counts.Kind() != jsontree.Object {
			p.Failf(it.place("layer_counts"), "layer_counts is missing, or is not an object")
			return
		}
		for _, layer := range cascade {
			count := counts.Get(layer)
			if layer == "nodes" && !count.Exists() {
				count = counts.Get("nodes_if_sole_provenance") // the name in the text of P5
			}
			switch n, ok := count.Float(); {
			case !count.Exists():
				p.Failf(it.place(layer), "layer_counts has no %s", layer)
			case !ok || n < 0 || n != math.Trunc(n):
				p.Failf(it.place(layer), "layer_counts.%s is not a whole number of 0 or more", layer)
			case n == 0:
				zeros++
			}
		}
		if zeros == len(cascade) {
			p.Flagf(it.place("nothing removed"), "all six counts are 0: the receipt is for a deletion that removed nothing")
		}
	},
	Finish: func(p *checks.Pass, f *Facts) {
		if erasures := f.erasures(); len(erasures) > 0 {
			at := checks.Place{Path: erasures[0].Path, Kind: "inexpressible", Key: "tombstone"}
			p.Reportf(severity.FailIf(p.Conformance), at, "Tombstone's receipts have no place for the six layer counts, or for who asked")
		}
	},
}
