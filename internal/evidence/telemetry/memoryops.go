package telemetry

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

func isAuditRow(v jsontree.Value) bool { return v.Has("tenant_id", "action", "reason", "created_at") }

// AuditRow is the place of a row of memory_audit_logs in its tenant's chain.
type AuditRow struct {
	ID, Tenant, PrevHash, EntryHash string
	// Computed is what EntryHash must be.
	Computed [sha256.Size]byte
}

// AuditRow recomputes MemoryOps' hash of the entry: SHA-256 over nine of its
// columns, as Python's json.dumps writes them, followed by prev_hash.
func (e *Entry) AuditRow() AuditRow {
	row := AuditRow{
		ID: e.Doc.Get("id").Scalar(), Tenant: e.Doc.Get("tenant_id").Scalar(),
		PrevHash: e.Doc.Get("prev_hash").Str(), EntryHash: e.Doc.Get("entry_hash").Str(),
	}
	text, separator := make([]byte, 0, len(e.Raw)), byte('{')
	for _, column := range [...]string{"action", "created_at", "id", "memory_id", "metadata", "reason", "tenant_id", "trace_id", "user_id"} {
		text, separator = append(appendPythonString(append(text, separator), column), ':'), ','
		switch v := e.Doc.Get(column); {
		case column == "created_at":
			text = appendPythonString(text, pythonTime(v.Str()))
		case column == "metadata" && v.Kind() == jsontree.String: // a dump that quotes the JSON column
			nested, _ := jsontree.Parse(v.Str())
			text = appendPython(text, nested)
		default:
			text = appendPython(text, v)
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

func appendPython(text []byte, v jsontree.Value) []byte {
	switch v.Kind() {
	case jsontree.Missing:
		return append(text, "null"...)
	case jsontree.String:
		return appendPythonString(text, v.Str())
	case jsontree.Number:
		return append(text, pythonNumber(v)...)
	case jsontree.Array:
		text = append(text, '[')
		for i, element := range slices.Collect(v.Elements()) {
			text = appendPython(appendComma(text, i), element)
		}
		return append(text, ']')
	case jsontree.Object:
		text = append(text, '{')
		members := maps.Collect(v.Members())
		for i, key := range slices.Sorted(maps.Keys(members)) {
			text = appendPython(append(appendPythonString(appendComma(text, i), key), ':'), members[key])
		}
		return append(text, '}')
	default:
		return append(text, v.Raw()...)
	}
}

func appendComma(text []byte, index int) []byte {
	if index > 0 {
		return append(text, ',')
	}
	return text
}

// pythonNumber spells a float as repr does; jsonb turns 1e-05 into 0.00001.
func pythonNumber(v jsontree.Value) string {
	f, ok := v.Float()
	if !ok || !strings.ContainsAny(v.Raw(), ".eE") {
		return v.Raw()
	}
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func appendPythonString(text []byte, s string) []byte {
	text = append(text, '"')
	for _, r := range s {
		switch short := strings.IndexRune("\"\\\b\f\n\r\t", r); {
		case short >= 0:
			text = append(text, '\\', `"\bfnrt`[short])
		case r >= ' ' && r <= '~':
			text = append(text, byte(r))
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				text = fmt.Appendf(text, `\u%04x`, unit)
			}
		}
	}
	return append(text, '"')
}
