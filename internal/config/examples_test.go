package config

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

// schemaFault says why the published schema refuses a config, if it does.
func schemaFault(t *testing.T, text []byte) error {
	t.Helper()
	var document any
	if err := yaml.Unmarshal(text, &document); err != nil {
		t.Fatal(err)
	}
	asJSON, err := json.Marshal(document)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(asJSON, &document); err != nil {
		t.Fatal(err)
	}
	return jsonschema.MustCompile(filepath.Join(testkit.Root(), "schemas", "config.schema.json")).Validate(document)
}

// examples parses the configs that a glob selects, and holds each to the schema.
func examples(t *testing.T, glob string) (configs []*Config) {
	t.Helper()
	paths, _ := filepath.Glob(glob)
	if len(paths) == 0 {
		t.Fatalf("%s selects nothing", glob)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		c, err := Parse(path, text)
		if err != nil {
			t.Fatal(err)
		}
		if err := schemaFault(t, text); err != nil {
			t.Errorf("%s: %#v", path, err)
		}
		configs = append(configs, c)
	}
	return configs
}

func TestOurOwnConfigsFitTheSchema(t *testing.T) {
	examples(t, testkit.Fixture("*/"+FileName))
	examples(t, filepath.Join(testkit.Root(), FileName))
}

func TestSchemaAndParseAgree(t *testing.T) {
	for text, valid := range map[string]bool{
		"# nothing yet": true, "export:\nrecords:": true, "system: {policy_version: 1.10}": true,
		"counters: {I10: {window: 5m}}": true, "log: [a, 1]": true,
		"exprot: a": false, "records: {cap: 1}": false, "strict: maybe": false, "export: {a: b}": false, "version: 2": false,
		"records: {alive_cap: many}": false, "records: {model_output_ceiling: 80}": false, "assembly: {overflow: fifo}": false,
		"counters: {I10: {window: {length: 5m}}}": false, "exceptions: [{check: a, reason: b, owner: c}]": false,
		"remediations: [{summary: a}]": false, "read_only: {volatile: [{path: a}]}": false, "baseline: {counters: {a: {file: b}}}": false,
	} {
		_, err := Parse("c.yaml", []byte(text))
		if fault := schemaFault(t, []byte(text)); (err == nil) != valid || (fault == nil) != valid {
			t.Errorf("%q: Parse says %v, and the schema %v", text, err, fault)
		}
	}
}

// The frozen examples are never edited. A release that adds keys adds a file.
func TestFrozenExamplesSetEveryKey(t *testing.T) {
	set := map[string]bool{}
	for _, c := range examples(t, "testdata/config-v*.yaml") {
		noteKeys(set, reflect.ValueOf(c))
	}
	for key, isSet := range set {
		if !isSet {
			t.Errorf("no example in internal/config/testdata sets %s", key)
		}
	}
}

// noteKeys records of each key of each section whether it has a value.
func noteKeys(set map[string]bool, v reflect.Value) {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Struct:
		for key, field := range keysOf(v.Type()) {
			name, value := v.Type().Name()+"."+key, v.FieldByIndex(field.Index)
			set[name] = set[name] || !value.IsZero()
			noteKeys(set, value)
		}
	case reflect.Slice, reflect.Map:
		for _, element := range v.Seq2() {
			noteKeys(set, element)
		}
	default:
	}
}

func TestVersionOneKeepsItsMeaning(t *testing.T) {
	c := examples(t, "testdata/config-v1.yaml")[0]
	if c.System.PolicyVersion != "2.10" || c.Counters.I12.Window != (Window{Type: "tumbling", Size: "1h"}) || !c.Assembly.Evicts() ||
		c.Quality.Runs[2].Stand.Driver != "1.0" || c.Recovery.DrilledAt != "2026-12-01" || c.Exceptions[0].Expires.Text != "2027-01-31" {
		t.Errorf("got %+v", c)
	}
}
