// Package logging checks that a system's logs are complete, clean and tamper-evident (§3.4, I13).
package logging

import (
	"cmp"
	"strings"
	"sync"
	"unsafe"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/signing"
)

const (
	needsLog        = "a log (--log)"
	needsStructured = "a log in JSON (--log)"
)

// All lists the checks, apart from Damaged.
var All = []checks.Stream[*Item, *Facts]{
	missingField, missingAttribute,
	forbiddenKey, rawContent, embedding, secret, personalData,
	brokenChain, badSignature, shortRetention,
	invalidDecision, overridingAppeal, overdueAppeal, operatorOverreach, criticalWarning,
}

// Item is an entry with the verdict on its signature.
type Item struct {
	*telemetry.Entry
	// Tried is set if the entry must be signed and there are keys to verify it with.
	Tried     bool
	Signature signing.Fault

	// text is what searchable returns. The next entry overwrites it, so no part of it may be kept.
	text string
	// hasLogger is set if the entry comes from a critical logger.
	hasLogger bool
}

// Facts is what the checks conclude from, once the logs are read.
type Facts struct {
	Keys      signing.Keyring
	Retention Retention
	// Chain must have its declared ends before the first batch is merged.
	Chain signing.Chain
	// CriticalLoggers names those whose warnings may not stay unresolved.
	CriticalLoggers []string

	article12, genAI coverage
	links            links
	appeals          appeals
	warnings         []warning
	// spare holds merged batches, whose memory the next ones use again.
	spare sync.Pool
}

// Batch gathers the facts of a run of entries, on one core.
type Batch struct {
	keys    signing.Keyring
	form    signing.Canonicalizer
	item    Item
	spelled []byte

	operations []operation
	links      links
	chained    []signing.Link
	appeals    appeals
	critical   []string
	warnings   []warning
}

// Batch starts a batch. It is safe to call from any goroutine.
func (f *Facts) Batch() *Batch {
	if b, ok := f.spare.Get().(*Batch); ok {
		return b
	}
	return &Batch{critical: f.CriticalLoggers, keys: f.Keys}
}

// Add takes an entry, and returns it as the checks see it.
func (b *Batch) Add(e *telemetry.Entry) *Item {
	b.item = Item{Entry: e}
	if b.item.text = e.Raw; len(e.Attributes) > 0 {
		b.spelled = spell(b.spelled[:0], e)
		b.item.text = unsafe.String(unsafe.SliceData(b.spelled), len(b.spelled))
	}
	b.item.text = uncoloured(b.item.text)
	if len(b.critical) > 0 && e.Kind == telemetry.Record {
		b.addWarning(&b.item)
	}
	if len(e.Attributes) == 0 || e.Kind == telemetry.Frame {
		return &b.item
	}
	b.addOperation(e)
	b.addLink(&b.item)
	b.appeals.add(e)
	return &b.item
}

// Merge adds a batch, which must not be used again. Batches must come in input order.
func (f *Facts) Merge(b *Batch) {
	for _, op := range b.operations {
		f.article12.add(op, op.article12)
		f.genAI.add(op, op.genAI)
	}
	for _, link := range b.chained {
		f.Chain.Add(link)
	}
	f.links.merge(&b.links)
	f.appeals.merge(&b.appeals)
	f.warnings, b.warnings = append(f.warnings, b.warnings...), b.warnings[:0]
	b.operations, b.chained, b.links, b.appeals = b.operations[:0], b.chained[:0], links{}, appeals{}
	f.spare.Put(b)
}

// place names an entry by its span where it has no other subject, since OTLP may be all on one line.
func place(e *telemetry.Entry, subject, kind string) checks.Place {
	return checks.Place{Subject: cmp.Or(subject, e.SpanID), Path: e.Path, Line: e.Line, Kind: kind, Key: e.ID()}
}

// Damaged finds lines that cannot be read. It joins every pass over a log,
// whichever gates run, since a verdict on the rest must not hide them.
var Damaged = checks.Stream[*telemetry.Entry, struct{}]{
	Check: checks.Check{
		ID:          "damaged-log-entry",
		Clause:      "MAQS:B5 §3.4",
		Title:       "An entry of a log cannot be read",
		Demands:     "Every entry of a JSON log is whole JSON in UTF-8.",
		Needs:       needsStructured,
		Limits:      "A line of plain text among JSON, or a key written twice, is a flag: loggers do both. Such lines are searched for secrets and nothing else.",
		Remedy:      "Write each entry with one call, and keep other output out of the log.",
		Criticality: checks.Important,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, e *telemetry.Entry) {
		if e.OpensFile && unexamined(e.Format) != "" {
			p.Statef("%s %s", checks.Name(e.Path), unexamined(e.Format))
		}
		if e.Format == telemetry.Text || e.Kind == telemetry.Frame {
			return
		}
		p.Examined(1)
		if e.Fault == nil {
			return
		}
		at := place(e, "", string(e.Fault.Problem))
		at.Line = e.Fault.Line
		if e.Raw != "" && !strings.HasPrefix(e.Raw, "{") && !strings.HasSuffix(e.Raw, "}") && !strings.Contains(e.Raw, "\x00") {
			p.Flagf(at.As("plain text"), "this line is not a JSON object, and was searched only for secrets")
		} else {
			p.Reportf(severity.FailIf(e.Fault.Problem != jsontree.DuplicateKey), at, "%s: %s", e.Fault.Problem, e.Fault.Detail)
		}
	},
}

// unexamined says what a verdict on a log of this format leaves out, as the rest of a sentence about the file.
func unexamined(format telemetry.Format) string {
	switch format {
	case telemetry.Text:
		return "was read as plain text, and searched only for secrets and personal data; its fields and any hash chain were not examined"
	case telemetry.MemoryOpsView:
		return "is MemoryOps' own statement about a part of its audit log, and its hashes cannot be recomputed; supply a dump of the table memory_audit_logs"
	case telemetry.Tombstone, telemetry.TombstoneReceipt:
		return "was written by Tombstone; its receipts and their signatures are verified only under receipts.logs in wayaudit.yaml"
	default:
		return ""
	}
}
