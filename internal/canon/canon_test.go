package canon

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

func run(t *testing.T, options Options) (red bool, text string, fields map[string]any) {
	t.Helper()
	result, err := Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	var asText, asJSON bytes.Buffer
	if err := result.WriteText(&asText); err != nil {
		t.Fatal(err)
	}
	if err := result.WriteJSON(&asJSON); err != nil {
		t.Fatal(err)
	}
	return result.Red(), asText.String(), withoutWording(t, asJSON.Bytes())
}

// withoutWording decodes JSON and blanks the sentences, which are ours.
func withoutWording(t *testing.T, text []byte) (fields map[string]any) {
	t.Helper()
	if err := json.Unmarshal(regexp.MustCompile(`"detail": ?"(\\.|[^"])*"`).ReplaceAll(text, []byte(`"detail":""`)), &fields); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return fields
}

func TestJSONIsTheReferences(t *testing.T) {
	for _, sub := range []string{"all", "schema", "manifest", "lint", "coverage", "namespaces", "pin", "replay", "scoreboard"} {
		recorded, err := os.ReadFile(testkit.Sample(t, "maqs-way-expected/"+sub+".json.stdout"))
		if err != nil {
			t.Fatal(err)
		}
		if sub != All { // the reference prints text before its JSON
			recorded = recorded[bytes.LastIndexByte(bytes.TrimSpace(recorded), '\n')+1:]
		}
		want := withoutWording(t, recorded)
		if sub == All {
			want["name_policy"] = map[string]any{"status": "not-run", "passed": 0.0, "total": 0.0}
		}
		if _, _, got := run(t, Options{Dir: testkit.Sample(t, "maqs-way"), Subcommand: sub}); !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", sub, got, want)
		}
	}
}

// edit changes one file of a copy: old is a pattern whose first match becomes
// new. An empty old writes the whole file, and an empty new then removes it.
type edit struct{ file, old, new string }

func damaged(t *testing.T, edits []edit) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(testkit.Sample(t, "maqs-way"))); err != nil {
		t.Fatal(err)
	}
	for _, e := range edits {
		name, text := filepath.Join(dir, e.file), e.new
		if e.old != "" {
			sound, _ := os.ReadFile(name)
			at := regexp.MustCompile(e.old).FindIndex(sound)
			if at == nil {
				t.Fatalf("%s does not match %s", e.file, e.old)
			}
			text = string(sound[:at[0]]) + e.new + string(sound[at[1]:])
		}
		err := os.WriteFile(name, []byte(text), 0o644)
		if text == "" {
			err = os.Remove(name)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const (
	record    = "conformance/valid/001-minimal-preference.omps.json"
	tombstone = "conformance/valid/003-deletion-tombstone.json"
	firstRule = `"Way:P2"`
)

func TestRedWhereTheReferenceIs(t *testing.T) {
	for name, tt := range map[string]struct {
		edit
		sub, reason string
	}{
		"broken vector":      {edit{record, `"low"`, `"none"`}, "schema", "sensitivity must be one of"},
		"broken schema":      {edit{recordSchemaFile, `"object"`, `"thing"`}, "schema", "not a valid JSON Schema"},
		"missing manifest":   {edit{file: manifestFile}, "manifest", manifestFile},
		"torn manifest":      {edit{manifestFile, "", "[\n{"}, "lint", manifestFile + ":2: torn JSON"},
		"orphan":             {edit{"conformance/valid/x.json", "", "{}"}, "manifest", "x.json: the manifest does not list"},
		"bypass":             {edit{manifestFile, `"reason"`, `"known_gap"`}, "manifest", "BYPASS ATTEMPT"},
		"bare MAQS id":       {edit{manifestFile, firstRule, `"G1"`}, "namespaces", "G1 is not"},
		"qualified in B":     {edit{writeItemsFile, `"P2"`, `"Way:P2"`}, "coverage", "does not accept Way:P2"},
		"known gap":          {edit{writeItemsFile, `"known_gap": false`, `"known_gap": 1`}, "coverage", "B4 is a known gap"},
		"stamps differ":      {edit{specManifestFile, `"version": "0.3.0"`, `"version": "0.4.0"`}, "coverage", "its version"},
		"moved pin":          {edit{specFile, `<0.3`, `< 0.35`}, "pin", "0.35"},
		"missed scenario":    {edit{"conformance/invalid/004-native-delete-residue.json", `99.8`, `89`}, "replay", "missed"},
		"scenario in error":  {edit{"conformance/invalid/004-native-delete-residue.json", `99.8`, `"99"`}, "replay", "not a number"},
		"unknown sha":        {edit{scoreboardFile, `"0724291"`, `"fffffff"`}, "scoreboard", "row 1"},
		"executed as a word": {edit{scoreboardFile, `"executed": false`, `"executed": "no"`}, "scoreboard", "row 1"},
	} {
		dir := damaged(t, []edit{tt.edit})
		for _, sub := range []string{tt.sub, All} {
			if red, text, fields := run(t, Options{Dir: dir, Subcommand: sub}); !red || !strings.Contains(text, tt.reason) || fields["faults"] == nil {
				t.Errorf("%s, under %s: want red with %q, got\n%s", name, sub, tt.reason, text)
			}
		}
	}
}

func TestGreenOnSoundTrees(t *testing.T) {
	for name, edits := range map[string][]edit{
		"unchanged": nil,
		"release 0.4": {
			{standardFile, `"version": "0.3.0"`, `"version": "0.4.0"`},
			{specManifestFile, `"version": "0.3.0"`, `"version": "0.4.0"`},
			{standardFile, `"temporal_accuracy": \{`, `"knowledge_update": {"operator": ">=", "target_threshold": 0.7, "ci_gate": null}, "temporal_accuracy": {`},
		},
		"a draft that nobody knows":     {{recordSchemaFile, `https://json-schema.org/draft/2020-12/schema`, `https://drafts.test/next`}},
		"a key twice and a pin as text": {{pinnedVector, `"similarity_threshold": 0.3`, `"similarity_threshold": 1, "similarity_threshold": " 0.30"`}},
	} {
		if red, text, _ := run(t, Options{Dir: damaged(t, edits), Subcommand: All, Full: true}); red {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}

func TestSeparateGatesExitAsTheReference(t *testing.T) {
	for name, tt := range map[string]struct {
		edit
		sub string
		red bool
	}{
		"no items":          {edit{"schemas/e_assembly.json", "", "[]"}, "assembly", false},
		"no counters":       {edit{"schemas/i_counters.json", "", "[]"}, "counters", false},
		"a fourth layer":    {edit{"schemas/i_layers.json", `"transient"`, `"transient", "cosmic"`}, "layers", true},
		"no list of layers": {edit{"schemas/i_layers.json", `"layers":`, `"other":`}, "layers", true},
		"a layer twice":     {edit{"schemas/i_layers.json", `"transient"`, `"transient", "transient"`}, "layers", false},
	} {
		if red, text, _ := run(t, Options{Dir: damaged(t, []edit{tt.edit}), Subcommand: tt.sub}); red != tt.red {
			t.Errorf("%s: red is %v:\n%s", name, red, text)
		}
	}
}

func TestFullCatchesWhatTheReferenceMisses(t *testing.T) {
	entry := func(file string) edit {
		return edit{manifestFile, `\[`, `[{"id": "new", "file": "` + file + `", "expected": "PASS", "rules": ["P1"]},`}
	}
	for name, tt := range map[string]struct {
		reason string
		edits  []edit
	}{
		"expected reversed":  {"must lie in conformance/invalid", []edit{{manifestFile, `"PASS"`, `"FAIL"`}}},
		"one id twice":       {"an id of its own", []edit{{manifestFile, `valid-002-bitemporal-fact`, `valid-001-minimal-preference`}}},
		"file outside":       {"must lie in", []edit{entry("../SPEC.md")}},
		"schema of no name":  {"names no file", []edit{{manifestFile, firstRule, `"SCHEMA:"`}}},
		"vector is not JSON": {"invalid JSON", []edit{entry("valid/x.json"), {"conformance/valid/x.json", "", "hello"}}},
		"replay renamed":     {"invalid-003-cross-tenant is missing", []edit{{manifestFile, `invalid-003-cross-tenant`, `other`}}},
		"no lifecycle":       {"lacks lifecycle", []edit{{standardFile, `"lifecycle": \{`, `"x": {`}}},
		"hollow schema":      {"too weak", []edit{{recordSchemaFile, "", `{"required": ["provenance"]}`}}},
		"hollow tombstones":  {"too weak", []edit{{tombstoneSchemaFile, "", `{}`}}},
		"e-mail":             {tombstone, []edit{{tombstone, `sha256:req_hash_opaque`, `someone@mail.test`}}},
		"empty signature":    {"signature", []edit{{tombstone, `ed25519:signature[^"]*`, ``}}},
		"empty cleared":      {"cleared", []edit{{tombstone, `"cleared": \{[^}]*`, `"cleared": {`}}},
		"no date":            {"timestamp", []edit{{tombstone, `2026-10-10T12:00:00Z`, `soon`}}},
		"rising confidence":  {record, []edit{{record, `"conversation"`, `"model_output"`}, {record, `"confidence": 1.0`, `"confidence": 0.5`}}},
		"null agent":         {record, []edit{{record, `"agent_id": "agent_001"`, `"agent_id": null`}}},
		"valid but declared": {record, []edit{{manifestFile, `"expected"`, `"status": "declared", "expected"`}, {record, `"agent_id": "agent_001"`, `"agent_id": null`}}},
		"invented layer":     {record, []edit{{record, `"revision"`, `"layer": "cosmic", "revision"`}}},
		"deletion marker":    {record, []edit{{record, `"revision"`, `"deletion_marker": {}, "revision"`}}},
		"empty coverage":     {"0 of 0", []edit{{classItemsFile, "", `[]`}}},
		"dangling owner":     {"section 9.9", []edit{{writeItemsFile, `"SPEC §2.5"`, `"SPEC §9.9"`}}},
		"principle P99":      {"principle is not", []edit{{scoreboardFile, `"principle": "P1"`, `"principle": "P99"`}}},
		"short sha":          {"not a commit id", []edit{{scoreboardFile, `"0724291"`, `"a"`}}},
		"row of no date":     {"not a date", []edit{{scoreboardFile, `"audited": "2026-10-14"`, `"audited": "once"`}}},
		"unearned executed":  {"executed is true", []edit{{scoreboardFile, `"executed": false`, `"executed": true`}}},
		"corrupt baseline":   {"baseline", []edit{{"schemas/baseline.json", "", "{"}}},
		"empty baseline":     {"baseline", []edit{{"schemas/baseline.json", "", "{}"}}},
		"counter deleted":    {"conformance.vectors_valid", []edit{{"schemas/baseline.json", `"conformance.vectors_valid": 3,`, ""}}},
		"dead script":        {"check_dead.py", []edit{{"schemas/check_dead.py", "", "print(1)\n"}}},
		"empty item file":    {"E10 is missing", []edit{{"schemas/e_assembly.json", "", "[]"}}},
		"undeclared counter": {"I10", []edit{{"schemas/i_counters.json", `"declared"`, `"other"`}}},
		"a fourth layer":     {"wrong-layer-taxonomy", []edit{{"schemas/i_layers.json", `"transient"`, `"transient", "cosmic"`}}},
		"no I13 in the spec": {"MAQS I13", []edit{{specFile, `MAQS I13`, `I13`}}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := damaged(t, tt.edits)
			if red, text, _ := run(t, Options{Dir: dir, Subcommand: All}); red {
				t.Errorf("the reference is green here, but got\n%s", text)
			}
			_, text, fields := run(t, Options{Dir: dir, Subcommand: All, Full: true})
			if faults, _ := json.Marshal(fields["faults"]); !strings.Contains(string(faults), tt.reason) {
				t.Errorf("want a fault with %q, got\n%s", tt.reason, text)
			}
		})
	}
}
