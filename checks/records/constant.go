package records

import (
	"cmp"
	"math"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

var constantProvenance = rule{
	Check: checks.Check{
		ID:          "constant-provenance",
		Clause:      "Way:P2",
		Title:       "Every record claims the same source",
		Demands:     "Each record names its own source, with that source's hash and a confidence.",
		Needs:       needsExport,
		Limits:      "Needs five records. A store that was really filled from one document looks the same, so this is a flag.",
		Remedy:      "Fill provenance from the message or document that each memory came from, not with a fixed value.",
		Criticality: checks.Important,
	},
	absent: "fewer than five records name a source",
	finish: func(p *checks.Pass, x *Index) {
		const fewRecords = 5
		o := x.origins
		if o.records < fewRecords {
			return
		}
		p.Examined(o.records)
		switch at := (checks.Place{Subject: "provenance.source", Path: o.path}); {
		case o.hash.constant() && o.ref.varies:
			p.Flagf(at.As("one hash"), "all %d records have the same source hash, although they name different sources", o.records)
		case o.hash.varies || o.ref.varies:
		case o.confidence.constant() || o.subject.varies:
			p.Flagf(at.As("one source"), "all %d records have the same source, so it says nothing of where any of them came from", o.records)
		}
	},
}

// origins notes which parts of the provenance differ between the records that name a source.
type origins struct {
	records                        int
	path                           string
	hash, ref, confidence, subject sameness
}

// sameness holds the hash of a field's first value, and whether another followed.
type sameness struct {
	first        uint64
	seen, varies bool
}

func (s sameness) constant() bool { return s.seen && !s.varies }

func (s *sameness) merge(other sameness) {
	if !s.seen {
		*s = other
	} else if other.seen {
		s.varies = s.varies || other.varies || s.first != other.first
	}
}

func (s *sameness) add(value string) {
	if value != "" && !s.varies {
		s.merge(sameness{first: xxh3.HashString(value), seen: true})
	}
}

func (o *origins) add(rec *export.Record) {
	if rec.Source.Hash == "" && rec.Source.Ref == "" {
		return
	}
	if o.records++; o.path == "" {
		o.path = rec.Path
	}
	o.hash.add(rec.Source.Hash)
	o.ref.add(rec.Source.Ref)
	o.subject.add(rec.SubjectID)
	o.confidence.merge(sameness{first: math.Float64bits(rec.Confidence.Value), seen: rec.Confidence.Set})
}

func (o *origins) merge(later origins) {
	o.records, o.path = o.records+later.records, cmp.Or(o.path, later.path)
	o.hash.merge(later.hash)
	o.ref.merge(later.ref)
	o.subject.merge(later.subject)
	o.confidence.merge(later.confidence)
}
