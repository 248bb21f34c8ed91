// Package assembly checks how contexts are put together (§2.4, E11), and the
// cap on protected records (E10).
package assembly

import (
	"cmp"
	"strconv"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/shape"
)

const needsContexts = "recorded contexts (--log, or assembly.contexts in wayaudit.yaml)"

// Contexts lists the checks of recorded contexts.
var Contexts = []checks.Stream[*Context, *Totals]{
	malformedContext, unfencedMemory, blindTruncation, budgetOverrun, misplacedBlock, doubtfulLabel,
}

// Context is one recorded prompt. It is valid only during the call that delivers it.
type Context struct {
	entry *telemetry.Entry
	// faults are its breaches of the schema. A context that has any has no blocks.
	faults []*shape.Fault
	blocks []block
	tokens int
	// zone is the share of its tokens in the head zone, and in the tail zone.
	zone float64
}

// block is a stretch of a context, from token start up to token end.
type block struct {
	jsontree.Value
	index, start, end int
}

// NewContext reads an entry in the format of schemas/context.schema.json.
func NewContext(e *telemetry.Entry, schema *shape.Schema, zone float64) *Context {
	c := &Context{entry: e, faults: schema.Validate(e.Doc), zone: zone}
	if len(c.faults) == 0 {
		for v := range e.Doc.Get("blocks").Elements() {
			tokens, _ := v.Get("tokens").Float()
			c.blocks = append(c.blocks, block{v, len(c.blocks), c.tokens, c.tokens + int(tokens)})
			c.tokens += int(tokens)
		}
	}
	return c
}

func (c *Context) place(kind string) checks.Place {
	return checks.Place{Subject: c.entry.Doc.Get("context_id").Str(), Path: c.entry.Path, Line: c.entry.Line, Kind: kind}
}

// reportf gives a finding about a block, which the message names first.
func (c *Context) reportf(p *checks.Pass, outcome checks.Outcome, b block, kind, format string, args ...any) {
	at := c.place(kind)
	at.Key = cmp.Or(b.Get("id").Str(), "#"+strconv.Itoa(b.index+1))
	p.Reportf(outcome, at, "block %s "+format, append([]any{checks.Name(at.Key)}, args...)...)
}

func (b block) tokens() int { return b.end - b.start }

func (b block) isCritical() bool { return b.Get("critical").IsSet() }

// Totals adds up all contexts.
type Totals struct {
	contexts, withoutCritical int
	tokens, unlabeled         int
}

// Add counts a context.
func (t *Totals) Add(c *Context) {
	if len(c.faults) > 0 {
		return
	}
	t.contexts++
	t.tokens += c.tokens
	critical := false
	for _, b := range c.blocks {
		critical = critical || b.isCritical()
		if !b.isCritical() && !b.Get("importance").IsSet() {
			t.unlabeled += b.tokens()
		}
	}
	if !critical {
		t.withoutCritical++
	}
}

// Merge adds other totals.
func (t *Totals) Merge(from *Totals) {
	t.contexts += from.contexts
	t.withoutCritical += from.withoutCritical
	t.tokens += from.tokens
	t.unlabeled += from.unlabeled
}

var malformedContext = checks.Stream[*Context, *Totals]{
	Check: checks.Check{
		ID:          "malformed-context",
		Clause:      "§2.4",
		Title:       "A recorded prompt is not in the expected format",
		Demands:     "Each context validates against schemas/context.schema.json.",
		Needs:       needsContexts,
		Limits:      "The other checks leave such a context out.",
		Remedy:      "Record the named field as docs/reference/contexts.md says.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, c *Context) {
		p.Examined(1)
		for _, fault := range c.faults {
			p.Failf(c.place(fault.Kind), "%s", fault)
		}
	},
}
