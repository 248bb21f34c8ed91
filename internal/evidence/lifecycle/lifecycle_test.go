package lifecycle

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/shape"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

// The schema does not assert the format of a time, so only that may be refused beyond it.
func FuzzDecodeAgreesWithTheSchema(f *testing.F) {
	document, err := os.ReadFile(filepath.Join(testkit.Root(), "schemas", "lifecycle-event.schema.json"))
	if err != nil {
		f.Fatal(err)
	}
	schema, err := shape.Compile(document)
	if err != nil {
		f.Fatal(err)
	}
	for _, fields := range []string{`"to": "Stale"`, `"from": null, "to": "active"`, `"to": null`, `"from": 1, "to": "x"`, `"to": ""`, `"from": "active"`} {
		f.Add(`{"record_id": "a", "at": "2026-01-02T03:04:05Z", ` + fields + `}`)
	}
	f.Fuzz(func(t *testing.T, line string) {
		doc, err := jsontree.Parse(line)
		if err != nil {
			t.Skip()
		}
		event, err := decode(doc)
		if valid := len(schema.Validate(doc)) == 0; err == nil && !valid || err != nil && valid && !event.At.IsZero() {
			t.Errorf("the schema says valid: %v; decode says: %v", valid, err)
		}
	})
}
