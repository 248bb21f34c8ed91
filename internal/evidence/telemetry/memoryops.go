package telemetry

import (
	"crypto/sha256"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// auditColumns are those by which a row of MemoryOps' table memory_audit_logs is known.
var auditColumns = []string{"tenant_id", "action", "reason", "created_at"}

func isAuditRow(v jsontree.Value) bool { return v.Has(auditColumns...) }

// auditLists returns the keys under which an object holds audit rows, as database clients write a table.
func auditLists(wrapper jsontree.Value) (lists []string) {
	for key, list := range wrapper.Members() {
		if isAuditRow(list.First()) {
			lists = append(lists, key)
		}
	}
	return lists
}

// isAuditView reports whether v is one of MemoryOps' answers about its audit
// log: an evidence bundle, a deletion proof, a memory's lifecycle, or the result of verifying.
func isAuditView(v jsontree.Value) bool {
	return slices.ContainsFunc([][]string{
		{"bundle_hash", "events"}, {"proven", "checks"}, {"content_preview", "audit_timeline"}, {"tenant_id", "ok", "broken_at"},
	}, func(keys []string) bool { return v.Has(keys...) })
}

// AuditRow is the place in its chain of an entry that states its own hash.
type AuditRow struct {
	// Tenant tells apart the chains of one file.
	ID, Tenant, PrevHash, EntryHash string
	// Computed is what EntryHash must be.
	Computed [sha256.Size]byte
}

// AuditRow recomputes the hash of an entry of the format MemoryOps or Tombstone.
// MemoryOps hashes nine of its columns, as Python writes them, followed by prev_hash.
func (e *Entry) AuditRow() AuditRow {
	if e.Format == Tombstone {
		return AuditRow{Tenant: e.Path, PrevHash: e.Doc.Get("prev").Str(), EntryHash: e.Doc.Get("hash").Str(), Computed: signing.TombstoneHash(e.Doc)}
	}
	row := AuditRow{
		ID: e.Doc.Get("id").Scalar(), Tenant: e.Doc.Get("tenant_id").Scalar(),
		PrevHash: e.Doc.Get("prev_hash").Str(), EntryHash: e.Doc.Get("entry_hash").Str(),
	}
	python := signing.Python{ASCII: true}
	text, separator := make([]byte, 0, len(e.Raw)), byte('{')
	for _, column := range [...]string{"action", "created_at", "id", "memory_id", "metadata", "reason", "tenant_id", "trace_id", "user_id"} {
		text, separator = append(python.AppendString(append(text, separator), column), ':'), ','
		switch v := e.Doc.Get(column); {
		case column == "created_at":
			text = python.AppendString(text, pythonTime(v.Str()))
		case column == "metadata" && v.Kind() == jsontree.String: // a dump that quotes the JSON column
			nested, _ := jsontree.Parse(v.Str())
			text = python.Append(text, nested)
		default:
			text = python.Append(text, v)
		}
	}
	row.Computed = sha256.Sum256(append(append(text, '}'), row.PrevHash...))
	return row
}

// pythonTime undoes what an API or PostgreSQL made of datetime.isoformat.
func pythonTime(text string) string {
	switch t := evidence.ParseTime(text); {
	case !t.Valid:
		return text
	case t.Nanosecond() == 0:
		return t.UTC().Format("2006-01-02T15:04:05-07:00")
	default:
		return t.UTC().Format("2006-01-02T15:04:05.000000-07:00")
	}
}
