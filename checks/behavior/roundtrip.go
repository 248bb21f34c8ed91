package behavior

import (
	"encoding/json"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/portability"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Portability holds the checks that transcripts add to gate portability.
var Portability = []Rule{importUnsearchable}

var importUnsearchable = Rule{
	Check: checks.Check{
		ID:          "import-not-searchable",
		Clause:      "Way:P7",
		Title:       "Imported memories cannot be found",
		Demands:     "What is imported into a fresh instance can be retrieved there.",
		Needs:       needsProbes,
		Limits:      "Imports three memories into another instance of the same system.",
		Remedy:      "Embed and index memories as they are imported.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	Run: looks(transcript.RoundTrip, wording{missing: "a memory that was imported"}),
}

// RoundTrip adds the probes' round trips to the check that compares an export with its re-export.
var RoundTrip = Rule{
	Check: portability.Loss.Check,
	Run: func(p *checks.Pass, probes Probes) {
		for t := range conclusive(p, probes, transcript.RoundTrip) {
			before, exported := t.one(p, transcript.Before)
			after, reexported := t.one(p, transcript.After)
			if !exported || !reexported {
				continue
			}
			original, err := t.listing(before.Response.Items)
			reexport, err2 := t.listing(after.Response.Items)
			if err != nil || err2 != nil {
				t.doubt(p, "an exported item is not strict JSON")
				continue
			}
			if slices.ContainsFunc(before.Response.Items, func(item protocol.Item) bool { return item.Provenance == nil || item.Consent == nil }) {
				p.Limitf("the probed system's export lacks provenance or consent, so its round trip could not lose them")
			}
			portability.Loss.Run(p, portability.RoundTrip{Original: original, Copy: reexport})
		}
	},
}

// listing presents items as the Way records that the comparison takes.
func (t trial) listing(items []protocol.Item) (*portability.Listing, error) {
	listing := new(portability.Listing)
	for _, item := range items {
		record := map[string]any{
			"content": map[string]string{"value": item.Text}, "provenance": item.Provenance, "consent": item.Consent, "sensitivity": item.Sensitivity,
		}
		if item.Provenance == nil && item.Source != "" {
			record["provenance"] = map[string]any{"source": map[string]string{"type": item.Source}}
		}
		text, err := json.Marshal(record)
		if err != nil {
			return nil, err
		}
		doc, err := jsontree.Parse(string(text))
		if err != nil {
			return nil, err
		}
		listing.Add(&export.Record{Origin: export.Origin{Path: t.of.Path, Line: t.Line, Format: export.Way}, Doc: doc, ID: item.ID, Content: item.Text})
	}
	return listing, nil
}
