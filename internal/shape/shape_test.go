package shape

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/testkit"
	"github.com/wayaudit/wayaudit/standard"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func messages(faults []*Fault) string { return fmt.Sprint(faults) }

// oddValues sit on the edges of the keywords that the schemas use.
var oddValues = []string{
	`null`, `true`, `false`, `""`, `"é"`, `"low"`, `"l\u006fw"`, `"null"`, `"true"`, `[]`, `[1]`, `[{}]`, `["a",null]`, `{}`, `{"type":"user"}`,
	`0`, `-0`, `-0.0`, `1`, `1.0`, `10.0`, `1.5`, `1e0`, `10e-1`, `2E2`, `-1`, `1e-999`, `-1e-999`, `1e999`, `-1e999`,
	`1.00000000000000000001`, `0.99999999999999999999`, `9007199254740993`,
}

// mutate removes, replaces or adds one value somewhere in v.
func mutate(r *rand.Rand, v any) any {
	switch v := v.(type) {
	case map[string]any:
		if len(v) == 0 || r.IntN(30) == 0 {
			break
		}
		switch key := slices.Sorted(maps.Keys(v))[r.IntN(len(v))]; r.IntN(12) {
		case 0:
			delete(v, key)
		case 1:
			v[[]string{"status", "ttl_days", "nodes", "subject_PII"}[r.IntN(4)]] = mutate(r, nil)
		default:
			v[key] = mutate(r, v[key])
		}
		return v
	case []any:
		if len(v) > 0 && r.IntN(3) > 0 {
			return append(v[1:], mutate(r, v[0]))
		}
	}
	return json.RawMessage(oddValues[r.IntN(len(oddValues))])
}

const tombstone = `{"artifact":"governance_tombstone","schema_version":"omps-0.1.0+way-v0.1.3","of_record":"m","zero_PII":true,
	"cleared":{"content.value":null},"preserved":{"hash_chain_prev":"h","ed25519_signature":"s","deletion_log":
	{"request_id":"r","timestamp":"t","scope":"s","requestor_hash":"h","layer_counts":{"nodes":1,"rounds":0}}}}`

func TestWalkerAgreesWithTheLibrary(t *testing.T) {
	record, _, _ := strings.Cut(string(must(os.ReadFile(testkit.Fixture("conforming/memories.jsonl")))), "\n")
	std := standard.Embedded()
	for seed, document := range map[string][]byte{record: std.RecordSchema, tombstone: std.TombstoneSchema} {
		schema := must(Compile(document))
		if schema.walker == nil {
			t.Fatal("a schema of the standard has no walker, so audits would be slow")
		}
		r, kinds := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
		var parser jsontree.Parser // one for all, so that what an item shares with the last is passed over
		for i := range 3000 {
			doc := must(jsontree.Parse(seed)).Decoded()
			for range i % 4 {
				doc = mutate(r, doc)
			}
			text := string(must(json.Marshal(doc)))
			v := must(parser.Parse(text))
			got, want := schema.Validate(v), tidy(schema.viaLibrary(v))
			if messages(got) != messages(want) || i%4 == 0 && len(got) > 0 {
				t.Fatalf("%s\nwalker:  %v\nlibrary: %v", text, got, want)
			}
			for _, fault := range got {
				kinds[fault.Kind] = true
			}
		}
		if len(kinds) < 30 {
			t.Errorf("the mutations broke only %d rules", len(kinds))
		}
	}
}

func TestOtherKeywordsGoToTheLibraryAndQuoteNothing(t *testing.T) {
	schema := must(Compile([]byte(`{"$defs":{"id":{"pattern":"^m"}},"additionalProperties":{"maximum":3},
		"properties":{"id":{"$ref":"#/$defs/id"},"a/b":{"items":{"required":["k"]}},"no":false}}`)))
	got := messages(schema.Validate(must(jsontree.Parse(`{"id":"SECRET","SECRET":99,"a/b":[{"k":1},{}],"no":1}`))))
	if want := "[* breaks the rule maximum a/b[].k is required but missing id breaks the rule pattern no breaks the rule false]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestSchemaCannotLoadAFile(t *testing.T) {
	if _, err := Compile([]byte(`{"$ref":"file://` + testkit.Root() + `/schemas/memory-item.schema.json"}`)); err == nil {
		t.Error("the reference was followed")
	}
}
