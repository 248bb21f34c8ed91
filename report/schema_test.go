package report

import (
	"encoding/json"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

func publishedSchema() *jsonschema.Schema {
	return jsonschema.MustCompile(filepath.Join(testkit.Root(), "schemas", "report.schema.json"))
}

func TestSchemaHasExactlyTheKeysOfTheTypes(t *testing.T) {
	compareKeys(t, "report", reflect.TypeFor[Report](), publishedSchema())
}

func compareKeys(t *testing.T, path string, of reflect.Type, schema *jsonschema.Schema) {
	switch {
	case schema.Ref != nil:
		compareKeys(t, path, of, schema.Ref)
	case of.Kind() == reflect.Slice && schema.Items2020 != nil:
		compareKeys(t, path+"[]", of.Elem(), schema.Items2020)
	case of.Kind() == reflect.Struct && of != reflect.TypeFor[time.Time]():
		written := 0
		for _, field := range reflect.VisibleFields(of) {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if !field.IsExported() || field.Anonymous || key == "-" {
				continue
			}
			if written++; schema.Properties[key] == nil {
				t.Errorf("the schema lacks %s.%s (%s)", path, key, field.Name)
			} else {
				compareKeys(t, path+"."+key, field.Type, schema.Properties[key])
			}
		}
		if written < len(schema.Properties) {
			t.Errorf("the schema has a key of %s that is never written", path)
		}
	}
}

func TestEachFixturesReportFitsTheSchema(t *testing.T) {
	schema := publishedSchema()
	configs, _ := filepath.Glob(testkit.Fixture("*/wayaudit.yaml"))
	if len(configs) == 0 {
		t.Fatal("no fixtures")
	}
	for _, config := range configs {
		a, err := gates.Run(t.Context(), gates.Options{Dir: filepath.Dir(config), Profile: "B", Now: time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)})
		if err != nil {
			t.Fatalf("%s: %v", config, err)
		}
		var document any
		if err := json.Unmarshal([]byte(render(t, "json", New(a))), &document); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(document); err != nil {
			t.Errorf("%s: %#v", config, err)
		}
	}
}
