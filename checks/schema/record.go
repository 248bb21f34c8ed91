package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/shape"
	"github.com/wayaudit/wayaudit/standard"
)

// Record holds each Way record against memory-item.schema.json.
var Record = checks.Check{
	ID:          "record-schema",
	Clause:      "Way:P2 §2.1",
	Title:       "A record breaks the schema",
	Demands:     "Each record validates against memory-item.schema.json. What the standard's text allows and its schema refuses is a flag.",
	Needs:       needsExport,
	Limits:      "A schema sees one field at a time. Rules across fields and records are in the records gate.",
	Remedy:      "Write the named field as the schema demands; `wayaudit explain` and SPEC.md §2.1 list the fields.",
	Criticality: checks.Critical,
	Profiles:    "AB",
}

// Tombstone holds each tombstone against deletion-marker.schema.json.
var Tombstone = checks.Check{
	ID:          "tombstone-schema",
	Clause:      "Way:P5 §2.1",
	Title:       "A tombstone breaks the schema",
	Demands:     "Each tombstone validates against deletion-marker.schema.json.",
	Needs:       needsExport,
	Limits:      "Checks the shape only. The erasure gate verifies the chain and the signatures.",
	Remedy:      "Write the named field as the schema demands.",
	Criticality: checks.Critical,
	Profiles:    "AB",
}

// Validator runs the checks Record and Tombstone. It is safe for concurrent use.
type Validator struct {
	record, tombstone *shape.Schema
	scopes            []string
}

// Compile prepares the standard's two schemas.
func Compile(std *standard.Standard) (*Validator, error) {
	record, err := shape.Compile(std.RecordSchema)
	if err != nil {
		return nil, fmt.Errorf("memory-item.schema.json: %w", err)
	}
	tombstone, err := shape.Compile(std.TombstoneSchema)
	if err != nil {
		return nil, fmt.Errorf("deletion-marker.schema.json: %w", err)
	}
	return &Validator{record, tombstone, std.Scopes}, nil
}

// Streams returns [Record] and [Tombstone] with their logic.
func (v *Validator) Streams() (checks.Stream[*export.Record, *export.Summary], checks.Stream[*export.Tombstone, *export.Summary]) {
	return checks.Stream[*export.Record, *export.Summary]{Check: Record, Each: v.Record, Finish: noRecord},
		checks.Stream[*export.Tombstone, *export.Summary]{Check: Tombstone, Each: v.Tombstone, Finish: noTombstone}
}

func noRecord(p *checks.Pass, _ *export.Summary) { p.Nothing("the export holds no Way record") }

func noTombstone(p *checks.Pass, _ *export.Summary) { p.Nothing("the export holds no tombstone") }

// Record validates one record, if it is a Way record.
func (v *Validator) Record(p *checks.Pass, rec *export.Record) {
	if rec.Format != export.Way {
		return
	}
	p.Examined(1)
	for _, fault := range v.record.Validate(rec.Doc) {
		at := checks.Place{Subject: rec.ID, Path: rec.Path, Line: rec.Line, Kind: fault.Kind}
		switch {
		case fault.Kind == "provenance.visible_to: required":
			p.Flagf(at, "provenance.visible_to is absent, which the standard's text allows and its schema refuses")
		case fault.Kind == "scope.type: enum" && slices.Contains(v.scopes, rec.Scope) && strings.Contains(rec.Doc.Get("scope", "type").Str(), "."):
			p.Flagf(at.As("scope.type: dotted spelling"), "scope.type is spelled with a dot, which the standard's text allows and its schema refuses")
		default:
			p.Failf(at, "%s", fault)
		}
	}
}

// Tombstone validates one tombstone.
func (v *Validator) Tombstone(p *checks.Pass, t *export.Tombstone) {
	p.Examined(1)
	for _, fault := range v.tombstone.Validate(t.Doc) {
		p.Failf(checks.Place{Subject: t.OfRecord, Path: t.Path, Line: t.Line, Kind: fault.Kind}, "%s", fault)
	}
}
