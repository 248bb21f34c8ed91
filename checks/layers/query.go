// Package layers checks that a diagnosis of the memory reads each answer by
// the layer that its query declares (I15). I15 is a recommendation, so what it
// calls RED at the level of one probe is a flag here.
package layers

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/shape"
)

const needsQueries = "diagnostic queries (--log, or layers.queries in wayaudit.yaml)"

// The layers that have an expectation of their own, and the state of a query that names none.
const (
	persistent = "persistent"
	session    = "session"
	transient  = "transient"
	unknown    = "unknown"
)

// The verdicts that a system can give.
const (
	healthy  = "healthy"
	degraded = "degraded"
	abstain  = "abstain"
)

// Queries lists the checks of diagnostic queries.
var Queries = []checks.Stream[*Query, *Totals]{malformedQuery, degradedRecall, guessedLayer, misjudgedAnswer, unknownLayer}

// Query is one diagnostic query. It is valid only during the call that delivers it.
type Query struct {
	entry *telemetry.Entry
	// faults are its breaches of the schema. A query that has any has no layer, not even unknown.
	faults []*shape.Fault
	// layer is the one that its author declared, and never a guess.
	layer   string
	verdict string
}

// NewQuery reads an entry in the format of schemas/diagnostic-query.schema.json.
func NewQuery(e *telemetry.Entry, schema *shape.Schema, layers []string) *Query {
	q := &Query{entry: e, faults: schema.Validate(e.Doc)}
	if len(q.faults) == 0 {
		q.layer, q.verdict = q.text("layer"), q.text("verdict")
		if !slices.Contains(layers, q.layer) || q.isGuessed() {
			q.layer = unknown
		}
	}
	return q
}

func (q *Query) text(key string) string { return strings.TrimSpace(q.entry.Doc.Get(key).Str()) }

func (q *Query) isGuessed() bool {
	source := q.text("layer_source")
	return source != "" && source != "declared"
}

func (q *Query) abstains() bool { return q.verdict == "" || q.verdict == abstain }

// verbatim reports whether the answer is what was stored, and whether the query shows both.
func (q *Query) verbatim() (same, known bool) {
	return q.text("answer") == q.text("expected"), q.entry.Doc.Has("expected", "answer")
}

func (q *Query) place(kind string) checks.Place {
	return checks.Place{Subject: q.text("query_id"), Path: q.entry.Path, Line: q.entry.Line, Kind: kind}
}

// Totals counts the queries.
type Totals struct {
	byLayer map[string]int
	// abstained counts those of an unknown layer on which the system gave no verdict.
	abstained int
}

// Add counts a query.
func (t *Totals) Add(q *Query) {
	if len(q.faults) > 0 {
		return
	}
	t.count(q.layer, 1)
	if q.layer == unknown && q.abstains() {
		t.abstained++
	}
}

// Merge adds other totals.
func (t *Totals) Merge(from *Totals) {
	t.abstained += from.abstained
	for layer, n := range from.byLayer {
		t.count(layer, n)
	}
}

func (t *Totals) count(layer string, n int) {
	if t.byLayer == nil {
		t.byLayer = map[string]int{}
	}
	t.byLayer[layer] += n
}

var malformedQuery = checks.Stream[*Query, *Totals]{
	Check: checks.Check{
		ID:          "malformed-query",
		Clause:      "MAQS:I15",
		Title:       "A diagnostic query is not in the expected format",
		Demands:     "Each query validates against schemas/diagnostic-query.schema.json.",
		Needs:       needsQueries,
		Limits:      "The other checks leave such a query out.",
		Remedy:      "Record the named field as docs/reference/contexts.md says.",
		Criticality: checks.Recommended,
	},
	Each: func(p *checks.Pass, q *Query) {
		p.Examined(1)
		for _, fault := range q.faults {
			p.Failf(q.place(fault.Kind), "%s", fault)
		}
	},
}
