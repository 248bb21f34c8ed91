package stores

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence/document"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Where the application chooses the fields of a record, these are the names that are taken for each part, the likeliest first.
var (
	idFields     = []string{"memory_id", "id", "_id"}
	textFields   = []string{"memory", "data", "text", "content", "document", "page_content"}
	vectorFields = []string{"embedding", "vector"}
)

var (
	both     = []residue.Kind{residue.Text, residue.Vector}
	textOnly = []residue.Kind{residue.Text}
)

// recordOf reads a record's id, text and owner from its fields.
func recordOf(field func(name string) string) Survivor {
	first := func(names []string) (value string) {
		for _, name := range names {
			if value = field(name); value != "" {
				break
			}
		}
		return value
	}
	return Survivor{Item: residue.Item{ID: first(idFields), Text: first(textFields)}, Owner: first(ownerKeys)}
}

// documentRecord is recordOf for a map, which may keep some of its fields one level down.
func documentRecord(v document.Value) Survivor {
	record := recordOf(func(name string) string {
		return cmp.Or(v.Get(name).Text, v.Get("payload").Get(name).Text, v.Get("metadata").Get(name).Text)
	})
	for _, name := range vectorFields {
		if record.Vector == nil {
			record.Vector = v.Get(name).Floats()
		}
	}
	return record
}

// kept notes a record that the store shows to be deleted, and still holds.
func (s *Stores) kept(record Survivor, offset int64, medium residue.Medium, shown string) {
	remnant := Remnant{Item: record.Item, Path: record.Path, Offset: offset, Medium: medium, Shown: shown}
	for _, kind := range both {
		if record.Has(kind) {
			remnant.Kinds = append(remnant.Kinds, kind)
		}
	}
	if record.Text != "" {
		s.Remnants = append(s.Remnants, remnant)
	}
}

// jsonRecord is recordOf for a value that may be a JSON object.
func jsonRecord(value []byte) Survivor {
	v := object(new(jsontree.Parser), value)
	return recordOf(func(name string) string {
		return cmp.Or(v.Get(name).Str(), v.Get("payload", name).Str(), v.Get("metadata", name).Str())
	})
}

// decodeFloats decodes little-endian float32s into the room of vector.
func decodeFloats(vector []float32, data []byte) []float32 {
	vector = slices.Grow(vector[:0], len(data)/4)[:len(data)/4]
	at := func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }
	rest := vector
	for ; len(rest) >= 4 && len(data) >= 16; rest, data = rest[4:], data[16:] {
		rest[0], rest[1], rest[2], rest[3] = at(data), at(data[4:]), at(data[8:]), at(data[12:])
	}
	for i := range rest {
		rest[i] = at(data[4*i:])
	}
	return vector
}

// object parses a JSON object. Anything else has no members.
func object(parser *jsontree.Parser, data []byte) (v jsontree.Value) {
	if bytes.HasPrefix(data, []byte("{")) {
		v, _ = parser.Parse(string(data))
	}
	return v
}

// textRuns visits each stretch of data that is text, and long enough to be told apart.
func textRuns(data []byte, visit func([]byte)) {
	for start, at := 0, 0; at <= len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size <= 1 || r < ' ' && r != '\n' && r != '\r' && r != '\t' {
			if at-start >= residue.MinText {
				visit(data[start:at])
			}
			start = at + 1
		}
		at += max(size, 1)
	}
}
