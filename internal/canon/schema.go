package canon

import (
	"fmt"
	"maps"
	"slices"

	"github.com/wayaudit/wayaudit/internal/shape"
	"github.com/wayaudit/wayaudit/standard"
)

const (
	recordSchemaFile    = "schemas/memory-item.schema.json"
	tombstoneSchemaFile = "schemas/deletion-marker.schema.json"
)

// schemaCases are fixed in the reference; the manifest plays no part.
var schemaCases = []struct {
	vector, schema string
	valid          bool
}{
	{"conformance/valid/001-minimal-preference.omps.json", recordSchemaFile, true},
	{"conformance/valid/002-bitemporal-fact.json", recordSchemaFile, true},
	{"conformance/invalid/001-no-agent-id.json", recordSchemaFile, false},
	{"conformance/valid/003-deletion-tombstone.json", tombstoneSchemaFile, true},
}

// schema compiles one of the tree's own schemas, once.
func (a *audit) schema(name string) (*shape.Schema, error) {
	if compiled := a.schemas[name]; compiled != nil {
		return compiled, nil
	}
	source, err := a.json(name)
	if err != nil {
		return nil, err
	}
	text := source.Raw()
	if draft := source.Get("$schema"); draft.Str() != "" { // the reference reads every schema as this one draft
		at := draft.Offset() - source.Offset()
		text = text[:at] + `"https://json-schema.org/draft/2020-12/schema"` + text[at+len(draft.Raw()):]
	}
	if a.schemas[name], err = shape.Compile([]byte(text)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return a.schemas[name], nil
}

// behaves checks that a schema accepts a vector, or refuses it, as it should.
func (a *audit) behaves(s *section, vector, schemaFile string, valid bool) bool {
	schema, err := a.schema(schemaFile)
	var v value
	if err == nil {
		v, err = a.json(vector)
	}
	if err != nil {
		s.faultf("%v", err)
		return false
	}
	faults := schema.Validate(v)
	if valid && len(faults) > 0 {
		s.faultf("%s: should pass %s, but %s", vector, schemaFile, faults[0])
	} else if !valid && len(faults) == 0 {
		s.faultf("%s: should fail %s, but passes", vector, schemaFile)
	}
	return valid == (len(faults) == 0)
}

func checkSchema(a *audit, s *section) {
	t := &tally{Total: len(schemaCases)}
	for _, c := range schemaCases {
		if a.behaves(s, c.vector, c.schema, c.valid) {
			t.Passed++
		}
	}
	a.numbers.Schema, s.summary = t, t.of("vectors pass or fail the schema as they should")
}

// checkSchemaStrength damages each field of the valid vectors. The data model
// is frozen, so the tree's schemas must refuse whatever the built-in ones do.
func checkSchemaStrength(a *audit, s *section) {
	builtIn := map[string][]byte{
		recordSchemaFile: standard.Embedded().RecordSchema, tombstoneSchemaFile: standard.Embedded().TombstoneSchema,
	}
	for _, c := range schemaCases {
		theirs, err := a.schema(c.schema)
		vector, _ := a.json(c.vector)
		ours, _ := shape.Compile(builtIn[c.schema])
		root, isObject := vector.Decoded().(map[string]any)
		if err != nil || !c.valid || !isObject || len(ours.Validate(vector)) > 0 {
			continue // reported elsewhere
		}
		var missed []string
		try := func() {
			v, _ := encode(root)
			// The standard's text lets visible_to be absent, so a schema may too.
			if faults := ours.Validate(v); len(faults) > 0 && len(theirs.Validate(v)) == 0 && faults[0].Kind != "provenance.visible_to: required" {
				missed = append(missed, faults[0].String())
			}
		}
		damage(root, try)
		root["status"] = "active"
		if try(); len(missed) > 0 {
			s.faultf("%s: too weak: it accepts %d damaged forms of %s, such as one that breaks \"%s\"", c.schema, len(missed), c.vector, missed[0])
		}
	}
}

// damage calls try with each field of object removed or replaced in turn.
func damage(object map[string]any, try func()) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		sound := object[key]
		delete(object, key)
		try()
		for _, wrong := range []any{"", "?", -1, 1.5, []any{}, []any{1}} {
			object[key] = wrong
			try()
		}
		object[key] = sound
		if inner, ok := sound.(map[string]any); ok {
			damage(inner, try)
		}
	}
}
