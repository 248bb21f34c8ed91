package config

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/suggest"
	"github.com/wayaudit/wayaudit/internal/yamltree"
)

// validator is a section with rules beyond its keys and types.
type validator interface{ validate() error }

func errorAt(node *yaml.Node, format string, args ...any) error {
	return &yamltree.Error{At: node, Problem: fmt.Sprintf(format, args...)}
}

// check compares a value with the Go type that it must fit, so that every
// error has a line and a column.
func check(node *yaml.Node, t reflect.Type, what string) error {
	switch {
	case node.Kind == yaml.AliasNode:
		return check(node.Alias, t, what)
	case node.Tag == "!!null":
		return nil
	case t.Kind() == reflect.Pointer:
		return check(node, t.Elem(), what)
	}
	value := reflect.New(t).Interface()
	if custom, ok := value.(yaml.Unmarshaler); ok {
		if err := custom.UnmarshalYAML(node); err != nil {
			return errorAt(node, "%s %v", what, err)
		}
		return nil
	}
	if err := checkShape(node, t, what); err != nil {
		return err
	}
	if section, ok := value.(validator); ok && node.Decode(value) == nil {
		if err := section.validate(); err != nil {
			return errorAt(node, "%s: %v", what, err)
		}
	}
	return nil
}

func checkShape(node *yaml.Node, t reflect.Type, what string) error {
	switch {
	case t.Kind() == reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return errorAt(node, "%s must be a list", what)
		}
		for _, element := range node.Content {
			if err := check(element, t.Elem(), "an entry of "+what); err != nil {
				return err
			}
		}
	case t.Kind() == reflect.Map || t.Kind() == reflect.Struct && t.String() != "time.Time":
		return checkMapping(node, t, what)
	case node.Kind != yaml.ScalarNode || node.Decode(reflect.New(t).Interface()) != nil:
		return errorAt(node, "%s must be %s", what, describe(t))
	}
	return nil
}

func checkMapping(node *yaml.Node, t reflect.Type, what string) error {
	if node.Kind != yaml.MappingNode {
		return errorAt(node, "%s must be a mapping of keys to values", what)
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		if key.Tag == "!!merge" {
			if err := checkMerged(pair[1], t, what); err != nil {
				return err
			}
			continue
		}
		valueType, err := typeOfKey(t, key)
		if err != nil {
			return err
		}
		if err := check(pair[1], valueType, fmt.Sprintf("%q", key.Value)); err != nil {
			return err
		}
	}
	return nil
}

// checkMerged checks the keys that << brings in. They are only a part of the
// mapping, so its own rules do not apply to them.
func checkMerged(node *yaml.Node, t reflect.Type, what string) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return checkMapping(node, t, what)
}

func typeOfKey(t reflect.Type, key *yaml.Node) (reflect.Type, error) {
	if t.Kind() == reflect.Map {
		return t.Elem(), nil
	}
	var known []string
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		if name == "" || name == "-" {
			continue
		}
		if name == key.Value {
			return field.Type, nil
		}
		known = append(known, name)
	}
	return nil, errorAt(key, "unknown key %q; %s", key.Value, suggest.Hint(key.Value, known))
}

func describe(t reflect.Type) string {
	switch t.String() {
	case "time.Time":
		return "a date, such as 2027-01-31"
	case "time.Duration":
		return "a duration, such as 90s, 5m or 1h"
	case "bool":
		return "true or false"
	case "int", "int64":
		return "a whole number"
	case "float64":
		return "a number"
	}
	return "a text"
}
