// Package shape validates JSON against a JSON Schema and words each fault by
// field and rule, never by value.
//
// jsonschema/v5 compiles the schema and is the judge. For a schema that keeps
// to the dozen keywords of the standard's own, a walker derived from the
// compiled form gives the same faults without decoding or allocating.
package shape

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Schema is a compiled schema. It is safe for concurrent use.
type Schema struct {
	compiled *jsonschema.Schema
	// walker is nil if the schema uses a keyword that only the library knows.
	walker *walker
	// These own the [marks] that spare the walker what an item shares with the one before.
	required, optional jsontree.Examiner
}

// Fault is one broken rule. It holds nothing of the value that broke it.
type Fault struct {
	// Kind is the field's path and the keyword, such as "subject.id: minLength".
	Kind    string
	message string
}

func (f *Fault) String() string { return f.message }

// Compile compiles a Draft 2020-12 schema. It loads no other file.
func Compile(document []byte) (*Schema, error) {
	const url = "https://wayaudit.invalid/schema.json"
	compiler := jsonschema.NewCompiler()
	compiler.Draft = jsonschema.Draft2020
	compiler.LoadURL = func(string) (io.ReadCloser, error) {
		return nil, errors.New("a schema may not refer to another file")
	}
	tree, err := jsontree.Parse(string(bytes.TrimPrefix(document, []byte("\uFEFF"))))
	if err != nil {
		return nil, err
	}
	if err := compiler.AddResource(url, strings.NewReader(tree.Raw())); err != nil {
		return nil, err
	}
	compiled, err := compiler.Compile(url)
	if err != nil {
		return nil, fmt.Errorf("not a valid JSON Schema: %w", errors.Unwrap(err))
	}
	return &Schema{compiled: compiled, walker: derive(compiled, tree, "")}, nil
}

// BuiltIn compiles one of our own schemas on first use. A test compiles them all.
func BuiltIn(document []byte) func() *Schema {
	return sync.OnceValue(func() *Schema {
		schema, err := Compile(document)
		if err != nil {
			panic(err)
		}
		return schema
	})
}

// Validate returns the faults of v, each kind once, sorted by kind.
func (s *Schema) Validate(v jsontree.Value) []*Fault {
	if s.walker == nil {
		return tidy(s.viaLibrary(v))
	}
	return tidy(s.walker.walk(v, marks{v.MarkOf(&s.required), v.MarkOf(&s.optional)}, nil))
}

func tidy(faults []*Fault) []*Fault {
	if len(faults) < 2 {
		return faults
	}
	slices.SortFunc(faults, func(a, b *Fault) int { return strings.Compare(a.Kind, b.Kind) })
	return slices.CompactFunc(faults, func(a, b *Fault) bool { return a.Kind == b.Kind })
}
