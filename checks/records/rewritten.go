package records

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// trail is a record's provenance as hashes, for comparing two exports.
type trail struct {
	origin, content uint64
	// steps has a hash for each step of the history. It leaves out the step's
	// source, which a deletion may rightly remove.
	steps   []uint64
	sources int
}

func trailOf(rec *export.Record) trail {
	t := trail{origin: uint64(milliseconds(rec.CreatedAt)), content: xxh3.HashString(rec.Content), sources: len(rec.Sources)}
	for _, part := range [...]string{rec.CreatorType, rec.CreatorID, rec.Source.Type, rec.Source.Ref, rec.Source.Hash} {
		t.origin = mix(t.origin, xxh3.HashString(part))
	}
	for _, step := range rec.History {
		t.steps = append(t.steps, mix(xxh3.HashString(step.Op), uint64(milliseconds(step.At))))
	}
	return t
}

// Earlier is what the checks need of an export from before the audited one.
type Earlier struct {
	// held lists the records that were on legal hold.
	held []checks.Place
	// compared counts the Way records that both exports have, and rewrites
	// lists those whose provenance did not merely grow.
	compared int
	rewrites []rewrite
}

type rewrite struct {
	now           *entry
	kind, message string
}

// Compare notes in e how an earlier record stands to the closed index. It is
// safe to call from any goroutine.
func (x *Index) Compare(e *Earlier, rec *export.Record) {
	if rec.RetentionMode == legalHold {
		e.held = append(e.held, keep(checks.Place{Subject: rec.ID, Path: rec.Path, Line: rec.Line}))
	}
	position := x.slot(pack(rec.ID), nil).position()
	if rec.Format != export.Way || position < 0 || x.isForeign(x.records[position]) {
		return
	}
	e.compared++
	current := x.records[position]
	b := x.batches[current.batch]
	switch was, now := trailOf(rec), b.trails[position-b.first]; {
	case now.origin != was.origin:
		e.rewrites = append(e.rewrites, rewrite{current, "origin", "created_at, created_by or source is not what the earlier export has"})
	case len(now.steps) < len(was.steps) || !slices.Equal(now.steps[:len(was.steps)], was.steps):
		e.rewrites = append(e.rewrites, rewrite{current, "history", "transformation_history does not begin with the steps that the earlier export has"})
	case now.content != was.content && len(now.steps) == len(was.steps) && now.sources <= was.sources:
		e.rewrites = append(e.rewrites, rewrite{current, "unrecorded change", "the content changed since the earlier export, and neither transformation_history nor sources grew"})
	}
}

// MergeEarlier adds what one batch of the earlier export showed.
func (x *Index) MergeEarlier(e *Earlier) {
	x.earlier.held = append(x.earlier.held, e.held...)
	x.earlier.compared += e.compared
	x.earlier.rewrites = append(x.earlier.rewrites, e.rewrites...)
}

var rewrittenProvenance = rule{
	Check: checks.Check{
		ID:          "rewritten-provenance",
		Clause:      "Way:P2",
		Title:       "A change replaced a record's provenance, or left no trace in it",
		Demands:     "A change adds to the provenance. The origin and the earlier steps stay as they were.",
		Needs:       "an export of Way records (--export), and an earlier one (--before, not from a pipe)",
		Limits:      "Compares two moments, so a change that was undone between them is not seen. A step is known by its op and its time.",
		Remedy:      "Keep created_at, created_by and source, and append each change to transformation_history.",
		Criticality: checks.Critical,
	},
	absent: "no Way record is also in an earlier export; supply one with --before",
	finish: func(p *checks.Pass, x *Index) {
		p.Examined(x.earlier.compared)
		for _, r := range x.earlier.rewrites {
			p.Failf(x.place(r.now).As(r.kind), "%s", r.message)
		}
	},
}
