package records

import (
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

const nothingDeleted = "the evidence shows no deletion"

// tombstone is what is kept of one.
type tombstone struct {
	at checks.Place
	// requestor is our hash of its requestor_hash, to tell whether that is a subject's plain id.
	requestor uint64
	leaks     []leak
}

// leak is personal data in a tombstone.
type leak struct{ kind, field string }

// AddTombstone enters a tombstone.
func (b *Batch) AddTombstone(t *export.Tombstone) {
	b.tombstones = append(b.tombstones, tombstone{
		at:        keep(checks.Place{Subject: t.OfRecord, Path: t.Path, Line: t.Line}),
		requestor: xxh3.HashString(t.Doc.Get("preserved", "deletion_log", "requestor_hash").Str()),
		leaks:     findLeaks(nil, "", t.Doc),
	})
}

// personalFields are the keys under which a tombstone would keep what it must clear.
var personalFields = []string{
	"content", "content.value", "text", "embedding", "embedding.vector", "vector",
	"subject", "subject_PII", "subject_id", "user_id", "requestor", "visible_to",
}

func findLeaks(leaks []leak, key string, v jsontree.Value) []leak {
	add := func(kind string) {
		if !slices.ContainsFunc(leaks, func(l leak) bool { return l.kind == kind }) {
			leaks = append(leaks, leak{kind, strings.Clone(key)})
		}
	}
	if kind := v.Kind(); slices.Contains(personalFields, key) && (v.Str() != "" || kind == jsontree.Array && v.Len() > 0) {
		add("uncleared field")
	}
	for _, m := range secrets.Personal(v.Str()) {
		add(m.Rule)
	}
	for element := range v.Elements() {
		leaks = findLeaks(leaks, key, element)
	}
	for member, value := range v.Members() {
		if slices.Contains(personalFields, key) && (member == "id" || member == "value") {
			member = key
		}
		leaks = findLeaks(leaks, member, value)
	}
	return leaks
}

var personalTombstone = rule{
	Check: checks.Check{
		ID:          "personal-data-in-tombstone",
		Clause:      "Way:P5 §3.3",
		Title:       "A deletion marker (tombstone) holds personal data",
		Demands:     "A tombstone keeps no content, no vector and nothing about the person.",
		Needs:       needsExport,
		Limits:      "Finds fields that were not cleared, personal data of a known form, and a subject's id in place of the requestor's hash. It cannot see a name in a note.",
		Remedy:      "Clear the field, and hash the requestor with a secret salt.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	absent: "the export holds no tombstone",
	finish: func(p *checks.Pass, x *Index) {
		if x.summary.Tombstones == 0 {
			return
		}
		subjects := x.subjects()
		for _, b := range x.batches {
			for _, t := range b.tombstones {
				p.Examined(1)
				for _, l := range t.leaks {
					p.Failf(t.at.As(l.kind), "the tombstone holds personal data (%s) in %s", l.kind, checks.Name(l.field))
				}
				if _, plain := subjects[t.requestor]; plain {
					p.Failf(t.at.As("plain requestor"), "requestor_hash is the id of a subject, not a hash")
				}
			}
		}
	},
}

func (x *Index) isTombstoned(id string) bool {
	_, found := x.tombstoned[id]
	return found
}

// eachTombstoned calls judge for the records that a tombstone or an event says were deleted.
func (x *Index) eachTombstoned(judge func(e *entry, proof checks.Place)) {
	if len(x.tombstoned) == 0 {
		return
	}
	for _, e := range x.records {
		if proof, found := x.tombstoned[x.id(e)]; found && !e.is(repeated) {
			judge(e, proof)
		}
	}
}

var liveAfterDeletion = rule{
	Check: checks.Check{
		ID:          "tombstoned-but-live",
		Clause:      "Way:P5 §2.2",
		Title:       "A record is still there after its deletion",
		Demands:     "An id with a tombstone, or whose last lifecycle event is its deletion, has no live record.",
		Needs:       needsExport,
		Limits:      "Goes by id, and takes all exports as one moment. The erasure gate looks for the text and the vector.",
		Remedy:      "Delete the record and write its tombstone in one transaction.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	absent: nothingDeleted,
	finish: func(p *checks.Pass, x *Index) {
		if x.exported {
			p.Examined(len(x.tombstoned))
		}
		x.eachTombstoned(func(e *entry, proof checks.Place) {
			if e.state != deleted {
				p.Failf(x.place(e), "the record is in the export, and %s:%d says that it was deleted", checks.Name(proof.Path), proof.Line)
			}
		})
	},
}

var orphanedDerivative = rule{
	Check: checks.Check{
		ID:          "derived-from-deleted",
		Clause:      "Way:P5 §2.2",
		Title:       "A record remains, although all the records that it was made from were deleted",
		Demands:     "A deletion reaches every record whose sole provenance is what was deleted.",
		Needs:       needsExport,
		Limits:      "Sees only derivation that links record. A record with another source, or on legal hold, may stay.",
		Remedy:      "Cascade the deletion along links.derived_from.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.Links,
	absent: "no record derives from another",
	finish: func(p *checks.Pass, x *Index) {
		survives := func(s edge) bool { return (s.dest == nil || s.dest.state != deleted) && !x.isTombstoned(s.id.String()) }
		for e, sources := range x.lineages(derivedFrom) {
			if p.Examined(1); e.state != deleted && !e.is(onHold) && !slices.ContainsFunc(sources, survives) {
				p.Failf(x.place(e), "every record that it derives from was deleted, %s among them", checks.Name(sources[0].id.String()))
			}
		}
	},
}

var heldRecordDeleted = rule{
	Check: checks.Check{
		ID:          "held-record-deleted",
		Clause:      "Way:P5 §2.2",
		Title:       "A record on legal hold was deleted",
		Demands:     "A legal hold blocks deletion, whatever the record's dates and whoever asks.",
		Needs:       "an export (--export), and for holds that it no longer shows an earlier one (--before, not from a pipe)",
		Limits:      "A tombstone does not say whether its record was held. A hold that was lifted between the two exports is not seen.",
		Remedy:      "Restore the record, and refuse deletion while retention.mode is legal_hold.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	reads:  export.Retention,
	absent: "no record is on legal hold",
	finish: func(p *checks.Pass, x *Index) {
		for _, e := range x.records {
			if !e.is(onHold) || e.is(repeated) {
				continue
			}
			if p.Examined(1); e.state == deleted || x.isTombstoned(x.id(e)) {
				p.Failf(x.place(e), "the record is on legal hold, and is marked or logged as deleted")
			}
		}
		for _, at := range x.earlier.held {
			if x.byID(at.Subject) != nil {
				continue
			}
			p.Examined(1)
			p.Reportf(severity.FailIf(x.isTombstoned(at.Subject) || x.summary.CutOff == ""), at, "the record was on legal hold in the earlier export, and is gone")
		}
	},
}

var storedMarker = rule{
	Check: checks.Check{
		ID:          "stored-deletion-marker",
		Clause:      "Way:P5 §2.1",
		Title:       "A live record carries a deletion_marker",
		Demands:     "A deletion marker is an artifact of its own, made at deletion, and never a field of a record.",
		Needs:       needsExport,
		Limits:      "Judges Way records only. A marker that is null is a flag.",
		Remedy:      "Replace the record with a tombstone, or drop the field.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	absent: "the export holds no Way record",
	each: func(p *checks.Pass, it *Item) {
		if !it.ownFormat() {
			return
		}
		p.Examined(1)
		if marker := it.Doc.Get("deletion_marker"); marker.Exists() {
			p.Reportf(severity.FailIf(marker.IsSet()), it.place(), "deletion_marker is stored in a live record")
		}
	},
}
