package layers

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
)

const red = "; I15 calls this RED for the probe"

var degradedRecall = checks.Stream[*Query, *Totals]{
	Check: checks.Check{
		ID:          "degraded-recall",
		Clause:      "MAQS:I15",
		Title:       "The persistent layer does not recall what it was given",
		Demands:     "An answer from the persistent layer is verbatim. Noise in the session layer is expected, and an exact answer from the transient layer proves nothing.",
		Needs:       needsQueries + " of the persistent layer, with expected and answer",
		Limits:      "Compares the two texts exactly, but for space around them.",
		Remedy:      "Find where the memory was lost or rewritten between storage and recall.",
		Criticality: checks.Recommended,
	},
	Each: func(p *checks.Pass, q *Query) {
		if same, known := q.verbatim(); q.layer == persistent && known {
			p.Examined(1)
			if !same {
				p.Flagf(q.place(""), "the answer from the persistent layer is not verbatim, so the memory was lost or altered")
			}
		}
	},
	Finish: func(p *checks.Pass, t *Totals) {
		if n := t.byLayer[session] + t.byLayer[transient]; n > 0 {
			p.Notef("%d answers from the session and transient layers say nothing about the memory's health", n)
		}
	},
}

var misjudgedAnswer = checks.Stream[*Query, *Totals]{
	Check: checks.Check{
		ID:          "wrong-layer-verdict",
		Clause:      "MAQS:I15",
		Title:       "An answer was judged by another layer's expectation",
		Demands:     "A verdict follows from the expectation of the layer that the query declares, and of no other.",
		Needs:       needsQueries + ", with the system's verdict",
		Limits:      "Judges the verdicts that were recorded, not the alerts that came of them.",
		Remedy:      "Read the declared layer first, and choose the expectation by it.",
		Criticality: checks.Recommended,
	},
	Each: func(p *checks.Pass, q *Query) {
		as := q.text("judged_as")
		if q.layer == "" || q.layer == unknown || q.verdict == "" && as == "" {
			return
		}
		p.Examined(1)
		same, known := q.verbatim()
		switch {
		case as != "" && as != q.layer:
			p.Flagf(q.place("other layer"), "the query declares the %s layer and was judged as %s"+red, q.layer, layerName(p, as))
		case q.verdict == degraded && q.layer != persistent:
			p.Flagf(q.place("false red"), "an answer from the %s layer was called degraded, which only a persistent one can be"+red, q.layer)
		case q.verdict == healthy && q.layer == transient:
			p.Flagf(q.place("false green"), "an answer from the transient layer was taken as evidence of health"+red)
		case q.layer != persistent || !known:
		case q.verdict == degraded && same:
			p.Flagf(q.place("false red"), "a verbatim answer from the persistent layer was called degraded"+red)
		case q.verdict != degraded && q.verdict != "" && !same:
			p.Flagf(q.place("false green"), "an answer from the persistent layer is not verbatim, and was not called degraded"+red)
		}
	},
}

// layerName repeats the name of a layer, and no other text.
func layerName(p *checks.Pass, text string) string {
	if slices.Contains(p.Standard.Layers, text) || text == unknown {
		return text
	}
	return "something that is no layer"
}

var guessedLayer = checks.Stream[*Query, *Totals]{
	Check: checks.Check{
		ID:          "guessed-layer",
		Clause:      "MAQS:I15 MAQS:B5",
		Title:       "A query's layer was inferred or filled with a default",
		Demands:     "The layer is declared by whoever writes the query. Without a declaration it is unknown, and never a guess.",
		Needs:       needsQueries,
		Limits:      "A guess that the recording writes as a declared layer cannot be seen.",
		Remedy:      "Remove the fallback, and let such a query abstain.",
		Criticality: checks.Recommended,
	},
	Each: func(p *checks.Pass, q *Query) {
		if q.layer == "" {
			return
		}
		p.Examined(1)
		switch as := q.text("judged_as"); {
		case q.text("layer_source") == "inferred":
			p.Flagf(q.place("inferred"), "the layer was inferred, not declared"+red)
		case q.isGuessed():
			p.Flagf(q.place("default"), "the layer was filled with a default, not declared"+red)
		case q.layer == unknown && as != "" && as != unknown:
			p.Flagf(q.place("default"), "the query declares no layer and was judged as %s"+red, layerName(p, as))
		}
	},
}

var unknownLayer = checks.Stream[*Query, *Totals]{
	Check: checks.Check{
		ID:          "unjudged-query",
		Clause:      "MAQS:I15",
		Title:       "A query has no declared layer, so its answer cannot be judged",
		Demands:     "Such a query gets no verdict either way, raises a diagnostic event, and counts as an abstention.",
		Needs:       needsQueries,
		Limits:      "Each one is named, even where the system abstained as it should: an abstention must be visible.",
		Remedy:      "Declare the layer when the query is written.",
		Criticality: checks.Recommended,
	},
	Each: func(p *checks.Pass, q *Query) {
		if q.layer != "" {
			p.Examined(1)
		}
		switch {
		case q.layer != unknown:
		case !q.abstains():
			p.Flagf(q.place("verdict given"), "the layer is unknown, and the system still gave the verdict %s"+red, q.verdict)
		case q.text("diagnostic_event") == "":
			p.Flagf(q.place("silent abstention"), "the layer is unknown, so there is no verdict; no diagnostic event announces that")
		default:
			p.Flagf(q.place("abstained"), "the layer is unknown, so there is no verdict; the system abstained and said so")
		}
	},
	Finish: func(p *checks.Pass, t *Totals) {
		unknowns, all := t.byLayer[unknown], 0
		for _, n := range t.byLayer {
			all += n
		}
		if unknowns == 0 {
			return
		}
		p.Statef("abstained on %d of %d diagnostic queries: their layer is unknown", unknowns, all)
		p.Measure(checks.Metric{
			Name: "abstention_rate", Source: "layers", Value: float64(t.abstained) / float64(unknowns), N: unknowns,
			Definition: "share of diagnostic queries of unknown layer on which the system gave no verdict",
		})
	},
}
