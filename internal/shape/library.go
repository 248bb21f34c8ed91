package shape

import (
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// viaLibrary validates with jsonschema/v5. The library's messages quote values
// and keys, so faults are worded from the location in the schema alone.
func (s *Schema) viaLibrary(v jsontree.Value) []*Fault {
	err := s.compiled.Validate(v.Decoded())
	if err == nil {
		return nil
	}
	invalid, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return []*Fault{newFault(nil, "", "$ref")} // a reference that loops
	}
	return s.leaves(invalid, v, nil)
}

func (s *Schema) leaves(e *jsonschema.ValidationError, doc jsontree.Value, faults []*Fault) []*Fault {
	if len(e.Causes) > 0 {
		for _, cause := range e.Causes {
			faults = s.leaves(cause, doc, faults)
		}
		return faults
	}
	schema, path, keyword := locate(s.compiled, tokens(e.KeywordLocation))
	if keyword != "required" || schema == nil {
		return append(faults, newFault(schema, path, keyword))
	}
	object := follow(doc, tokens(e.InstanceLocation))
	for _, key := range schema.Required {
		if !object.Has(key) {
			faults = append(faults, missing(path, key))
		}
	}
	return faults
}

// locate follows a keyword location to its subschema and the field that it governs.
func locate(s *jsonschema.Schema, steps []string) (schema *jsonschema.Schema, path, keyword string) {
	for ; len(steps) > 1; steps = steps[1:] {
		var next *jsonschema.Schema
		if s == nil {
			s = new(jsonschema.Schema)
		}
		switch steps[0] {
		case "properties":
			steps = steps[1:]
			next, path = s.Properties[steps[0]], join(path, steps[0])
		case "items":
			next, path = s.Items2020, path+"[]"
		case "$ref":
			next = s.Ref
		case "additionalProperties":
			path = join(path, "*")
		}
		if s = next; len(steps) == 1 {
			return nil, path, "false"
		}
	}
	if len(steps) == 0 {
		return nil, path, "false"
	}
	return s, path, steps[0]
}

func follow(v jsontree.Value, steps []string) jsontree.Value {
	for _, step := range steps {
		array := v
		v = v.Get(step)
		skip, _ := strconv.Atoi(step)
		for element := range array.Elements() {
			if v, skip = element, skip-1; skip < 0 {
				break
			}
		}
	}
	return v
}

// tokens splits a JSON pointer as the library writes it.
func tokens(pointer string) []string {
	steps := strings.Split(pointer, "/")[1:]
	for i, step := range steps {
		if plain, err := url.PathUnescape(step); err == nil {
			step = plain
		}
		steps[i] = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
	}
	return steps
}
