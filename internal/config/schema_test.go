package config

import (
	"encoding/json"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

type object = map[string]any

// narrowed holds the schemas that say more than a key's type.
var narrowed = map[string]object{
	"version":                      {"type": "integer", "maximum": Version},
	"profile":                      {"enum": []any{"A", "B", "C", "a", "b", "c", nil}},
	"assembly.overflow":            {"enum": []any{"deny", "evict_oldest", nil}},
	"records.model_output_ceiling": {"type": []string{"number", "null"}, "minimum": 0, "maximum": 1},
	"quality.comparisons[].claim":  {"enum": Claims},
}

// required holds the keys without which an entry is refused.
var required = map[reflect.Type][]string{
	reflect.TypeFor[Exception]():   {"reason", "owner", "expires"},
	reflect.TypeFor[Volatile]():    {"path", "reason"},
	reflect.TypeFor[Remediation](): {"id"},
	reflect.TypeFor[Control]():     {"script", "fault"},
	reflect.TypeFor[Comparison]():  {"runs", "claim"},
}

func ref(name string) object { return object{"$ref": "#/$defs/" + name} }

var definitions = object{
	"text":  object{"type": []string{"string", "number", "boolean", "null"}},
	"texts": object{"anyOf": []object{ref("text"), {"type": "array", "items": ref("text")}}},
	"window": object{"anyOf": []object{
		{"type": "object", "properties": object{"type": ref("text"), "size": ref("text")}, "additionalProperties": false}, ref("text"),
	}},
}

// selfRead names the definitions of the types that have an UnmarshalYAML.
var selfRead = map[reflect.Type]string{
	reflect.TypeFor[List](): "texts", reflect.TypeFor[Globs](): "texts", reflect.TypeFor[Digests](): "texts",
	reflect.TypeFor[Expiry](): "text", reflect.TypeFor[Window](): "window",
}

func keysOf(t reflect.Type) iter.Seq2[string, reflect.StructField] {
	return func(yield func(string, reflect.StructField) bool) {
		for _, field := range reflect.VisibleFields(t) {
			if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" && !yield(key, field) {
				return
			}
		}
	}
}

func under(path, key string) string { return strings.TrimPrefix(path+"."+key, ".") }

// generator builds the schema, and uses up each key's meaning as it goes.
type generator struct {
	*testing.T
	meanings map[string]string
}

// schema describes a type. A key that is left empty is null, which Parse takes as absent.
func (g generator) schema(path string, t reflect.Type) (s object, leaf bool) {
	orNull := func(kind string) []string { return []string{kind, "null"} }
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch kind := t.Kind(); {
	case narrowed[path] != nil:
		return maps.Clone(narrowed[path]), true
	case selfRead[t] != "":
		return ref(selfRead[t]), true
	case kind == reflect.Struct:
		s = object{"type": orNull("object"), "properties": g.properties(path, t), "additionalProperties": false}
		if required[t] != nil {
			s["required"] = required[t]
		}
		return s, false
	case kind == reflect.Slice:
		s, leaf = g.schema(path+"[]", t.Elem())
		return object{"type": orNull("array"), "items": s}, leaf
	case kind == reflect.Map:
		s, leaf = g.schema(path+".*", t.Elem())
		return object{"type": orNull("object"), "additionalProperties": s}, leaf
	case kind == reflect.Bool:
		return object{"type": orNull("boolean")}, true
	case kind == reflect.Int || kind == reflect.Int64:
		return object{"type": orNull("integer")}, true
	case kind == reflect.Float64:
		return object{"type": orNull("number")}, true
	}
	return ref("text"), true
}

func (g generator) properties(path string, t reflect.Type) object {
	properties := object{}
	for key, field := range keysOf(t) {
		s, leaf := g.schema(under(path, key), field.Type)
		if meaning := g.meanings[under(path, key)]; meaning != "" {
			s["description"] = meaning + "."
		} else if leaf {
			g.Errorf("docs/reference/config.md lacks the key %s", under(path, key))
		}
		delete(g.meanings, under(path, key))
		properties[key] = s
	}
	return properties
}

// documentedKeys reads each key's meaning from the table in docs/reference/config.md.
func documentedKeys(t *testing.T) map[string]string {
	page, err := os.ReadFile(filepath.Join(testkit.Root(), "docs", "reference", "config.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(page), "|---|\n")
	table, _, _ = strings.Cut(table, "\n\n")
	names := func(cell string) []string {
		return strings.Split(strings.TrimSpace(strings.ReplaceAll(cell, "`", "")), ", ")
	}
	meanings := map[string]string{}
	for row := range strings.Lines(table) {
		cells := strings.Split(row, "|")
		for _, section := range names(cells[1]) {
			for _, key := range names(cells[2]) {
				meanings[under(section, key)] = strings.TrimSpace(cells[3])
			}
		}
	}
	return meanings
}

func TestSchemaIsCurrent(t *testing.T) {
	g := generator{t, documentedKeys(t)}
	schema, _ := g.schema("", reflect.TypeFor[Config]())
	if len(g.meanings) > 0 {
		t.Errorf("docs/reference/config.md has keys that the config lacks: %v", slices.Sorted(maps.Keys(g.meanings)))
	}
	maps.Copy(schema, object{
		"$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": definitions, "title": "wayaudit config, version 1",
		"description": "wayaudit.yaml. Generated by `make docs` from internal/config and docs/reference/config.md.",
	})
	text, err := json.MarshalIndent(schema, "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	// A list of words reads better on one line.
	text = regexp.MustCompile(`\[[^][{}]*\n *\]`).ReplaceAllFunc(text, func(list []byte) []byte {
		return []byte("[" + strings.Join(strings.Fields(string(list[1:len(list)-1])), " ") + "]")
	})
	testkit.Generated(t, "schemas/config.schema.json", append(text, '\n'))
}
