// Package lineage keeps what is needed to hold derived data against its
// source: of each record, hashes of its text and its vector, and the ids of the
// records that it was made from. It keeps the same of an index and of an earlier export.
package lineage

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/prose"
)

// Content is a text and its vector as hashes. A hash is zero where there is nothing.
type Content struct {
	// Text ignores case, spacing and punctuation, as many embedders do.
	// Opening covers only as much of it as any embedder reads.
	Text, Opening, Vector uint64
	// Length is that of the text as it was hashed.
	Length int
}

// opening is about 128 tokens, the shortest input at which a common embedder cuts a text off.
const opening = 512

// hasher works on one core.
type hasher struct {
	text   prose.Text
	packed []byte
}

func hashContent[F float32 | float64](h *hasher, text string, vector []F) (c Content) {
	if h.text.Set(text); !h.text.Empty() {
		normal := h.text.Normal()
		c.Text, c.Opening, c.Length = xxh3.Hash(normal), xxh3.Hash(normal[:min(len(normal), opening)]), len(normal)
	}
	// Zeros hold the place of a vector that was never made.
	if slices.ContainsFunc(vector, func(x F) bool { return x != 0 }) {
		// Stores keep 32 bits, and each export prints them to its own number of digits.
		h.packed = h.packed[:0]
		for _, x := range vector {
			h.packed = binary.LittleEndian.AppendUint32(h.packed, math.Float32bits(float32(x)))
		}
		c.Vector = xxh3.Hash(h.packed)
	}
	return c
}

// words returns the text last hashed, with a space on both sides of each word.
func (h *hasher) words() string { return " " + string(h.text.Normal()) }

// Record is what is kept of one record of the export.
type Record struct {
	ID, VectorID, Path string
	Line               int
	Content
	// Derivation is nil for a record that names no other as its source.
	*Derivation
	// Revised is the Unix time of its last change, or zero.
	Revised int64
	tenant  uint64

	// Degraded is set for a record that is marked as badly extracted.
	Degraded bool
	// Deleted is set for a row that the store keeps and marks as deleted, and
	// Retired for any record that is no longer served.
	Deleted, Retired bool
	// Indexed is set if the record should have a vector, and Inline if its export would show that vector.
	Indexed, Inline bool
	// ambiguous is set where one id has two texts, so that neither can be followed through time.
	ambiguous, isSource bool
}

// Derivation says what a record was made from.
type Derivation struct {
	// Sources leaves out the records that it supersedes.
	Sources []string
	// Words is its normalised text.
	Words string
}

// Export is the audited export.
type Export struct {
	// Records are in input order. One that is exported twice is here once.
	Records []*Record
	// Tombstoned holds the ids that a tombstone names.
	Tombstoned map[string]bool

	byKey      map[uint64]*Record
	superseded []uint64
}

// NewExport returns an empty export, for [Export.Observe] to fill.
func NewExport() *Export { return &Export{Tombstoned: map[string]bool{}, byKey: map[uint64]*Record{}} }

func key(tenant uint64, id string) uint64 { return xxh3.HashStringSeed(id, tenant) }

// Observe is the observer of the pass over the export.
func (x *Export) Observe() export.Visitor {
	var h hasher
	var records []*Record
	var superseded []uint64
	var tombstoned []string
	return export.Visitor{
		Record: func(rec *export.Record) {
			if rec.ID == "" {
				return
			}
			r := newRecord(&h, rec)
			records = append(records, r)
			for _, id := range rec.Supersedes {
				superseded = append(superseded, key(r.tenant, id))
			}
		},
		Tombstone: func(t *export.Tombstone) { tombstoned = append(tombstoned, strings.Clone(t.OfRecord)) },
		Merge: func() {
			for _, r := range records {
				x.add(r)
			}
			for _, id := range tombstoned {
				x.Tombstoned[id] = true
			}
			x.superseded = append(x.superseded, superseded...)
		},
	}
}

func contentOf(h *hasher, rec *export.Record) Content {
	if !rec.EmbedsContent() {
		return hashContent[float64](h, rec.Content, nil)
	}
	return hashContent(h, rec.Content, rec.Embedding.Vector())
}

func newRecord(h *hasher, rec *export.Record) *Record {
	r := &Record{
		ID: strings.Clone(rec.ID), VectorID: strings.Clone(rec.Embedding.VectorID), Path: rec.Path, Line: rec.Line,
		Content: contentOf(h, rec), tenant: xxh3.HashString(rec.Tenant), Degraded: rec.IsDegraded(), Deleted: rec.State == "deleted",
	}
	r.Retired = r.Deleted || rec.State == "archived" || rec.State == "superseded" || rec.InvalidatedBy != ""
	if rec.Format == export.Way {
		// The schema demands these fields even of a system without vectors.
		r.Indexed = r.VectorID != "" && !strings.EqualFold(rec.Embedding.Model, "none") || r.Vector != 0
	} else {
		r.Indexed, r.Inline = r.Text != 0 && rec.EmbedsContent(), rec.Format.Expresses.Has(export.Vector)
	}
	if revised := rec.RevisedAt(); !revised.IsZero() {
		r.Revised = revised.Unix()
	}
	sources := slices.Clone(rec.DerivedFrom)
	for _, step := range rec.History {
		sources = append(sources, step.From)
	}
	slices.Sort(sources)
	sources = slices.DeleteFunc(slices.Compact(sources), func(id string) bool {
		return id == "" || id == rec.ID || slices.Contains(rec.Supersedes, id)
	})
	for i := range sources {
		sources[i] = strings.Clone(sources[i])
	}
	if len(sources) > 0 {
		r.Derivation = &Derivation{sources, h.words()}
	}
	return r
}

func (x *Export) add(r *Record) {
	k := key(r.tenant, r.ID)
	if first := x.byKey[k]; first == nil {
		x.byKey[k], x.Records = r, append(x.Records, r)
	} else if first.Text != r.Text {
		first.ambiguous = true
	}
}

// Close resolves the links, once the whole export is read.
func (x *Export) Close() {
	for _, k := range x.superseded {
		if r := x.byKey[k]; r != nil {
			r.Retired = true
		}
	}
	for _, r := range x.Records {
		for _, source := range x.SourcesOf(r) {
			source.isSource = true
		}
	}
}

// SourcesOf returns those of a record's sources that the export has.
func (x *Export) SourcesOf(r *Record) (sources []*Record) {
	if r.Derivation == nil {
		return nil
	}
	for _, id := range r.Sources {
		if source := x.byKey[key(r.tenant, id)]; source != nil {
			sources = append(sources, source)
		}
	}
	return sources
}
