package assembly

import (
	"math"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
)

var misplacedBlock = checks.Stream[*Context, *Totals]{
	Check: checks.Check{
		ID:          "misplaced-critical-block",
		Clause:      "MAQS:E11 §2.4",
		Title:       "A critical block is not near the start or end of the prompt",
		Demands:     "Each block labelled critical lies within the first or the last critical_zone_fraction of the context's tokens.",
		Needs:       needsContexts,
		Limits:      "Only an explicit label makes a block critical. One that only reaches into the middle is a flag: if it opens or ends the context, or if most of it is in a zone.",
		Remedy:      "Move the block to the start or the end of the context.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, c *Context) {
		const slack = 1e-9 // 0.29 × 100 is a little under 29 in floating point
		head := int(math.Floor(c.zone*float64(c.tokens) + slack))
		tail := c.tokens - head
		for _, b := range c.blocks {
			if !b.isCritical() {
				continue
			}
			p.Examined(1)
			if b.end <= head || b.start >= tail {
				continue
			}
			outcome, kind := checks.Flagged, "reaches the middle"
			inMiddle, atEdge := min(b.end, tail)-max(b.start, head), b.start == 0 || b.end == c.tokens
			if !atEdge && 2*inMiddle >= b.tokens() {
				outcome, kind = checks.Failed, "in the middle"
			}
			c.reportf(p, outcome, b, kind, "is critical and lies at tokens %d to %d of %d; the head zone ends at %d and the tail zone starts at %d",
				b.start, b.end, c.tokens, head, tail)
		}
	},
	Finish: func(p *checks.Pass, t *Totals) {
		if t.withoutCritical > 0 {
			p.Statef("0 critical blocks in %d of %d contexts", t.withoutCritical, t.contexts)
			p.Nothing("0 critical blocks: no block has a label, and none is guessed")
		}
		if t.tokens > 0 {
			p.Measure(checks.Metric{
				Name: "unlabeled_ratio", Value: float64(t.unlabeled) / float64(t.tokens), N: t.tokens,
				Definition: "share of tokens in blocks with neither a critical label nor an importance",
			})
		}
	},
}

var doubtfulLabel = checks.Stream[*Context, *Totals]{
	Check: checks.Check{
		ID:          "undeclared-criticality",
		Clause:      "MAQS:E11 §2.4",
		Title:       "Nothing says who marked a block as critical",
		Demands:     "Criticality is an explicit label with its provenance, and is never derived from a score.",
		Needs:       needsContexts,
		Limits:      "Does not verify that whoever set a label was allowed to.",
		Remedy:      "Have the owner label the block, and record that in critical.provenance.",
		Criticality: checks.Recommended,
	},
	Each: func(p *checks.Pass, c *Context) {
		p.Examined(len(c.blocks))
		for _, b := range c.blocks {
			if b.isCritical() && telemetry.TextOf(b.Get("critical", "provenance")) == "" {
				c.reportf(p, checks.Flagged, b, "no provenance", "has a critical label, and nothing says who set it")
			} else if !b.isCritical() && b.Get("importance").IsSet() {
				c.reportf(p, checks.Flagged, b, "importance only", "has an importance and no label, so it is not treated as critical")
			}
		}
	},
}
