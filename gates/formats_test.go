package gates

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/shape"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

func TestExamplesFitTheirSchemas(t *testing.T) {
	for name, example := range map[string]string{
		"context": "contexts/contexts.jsonl", "cap-event": "contexts/cap-events.jsonl",
		"diagnostic-query": "contexts/queries.jsonl", "deletion-receipt": "receipts/deletions.jsonl",
	} {
		document, err := os.ReadFile(filepath.Join(testkit.Root(), "schemas", name+".schema.json"))
		if err != nil {
			t.Fatal(err)
		}
		lines, err := os.ReadFile(testkit.Fixture(example))
		if err != nil {
			t.Fatal(err)
		}
		schema := shape.BuiltIn(document)()
		for line := range strings.Lines(string(lines) + "{}") {
			doc, err := jsontree.Parse(line)
			if faults := schema.Validate(doc); err != nil || (len(faults) > 0) != (line == "{}") {
				t.Errorf("%s: %s: %v %v", name, line, faults, err)
			}
		}
	}
}
