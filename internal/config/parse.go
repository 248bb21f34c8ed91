package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/suggest"
	"github.com/wayaudit/wayaudit/internal/yamltree"
)

// Parse reads the text of a config. name is how errors spell the file.
func Parse(name string, text []byte) (*Config, error) {
	c := new(Config)
	tops, err := yamltree.Parse(text)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case len(tops) == 0:
		return c, nil
	case len(tops) > 1:
		return nil, fmt.Errorf("%s: holds a second YAML document; remove the --- line", name)
	}
	// A newer config may have keys that are unknown here, so its version is read first.
	if version := declaredVersion(tops[0]); version > Version {
		return nil, fmt.Errorf("%s: version %d is newer than this wayaudit reads (%d); upgrade it", name, version, Version)
	}
	if err = yamltree.Check(tops[0]); err == nil {
		err = check(tops[0], reflect.TypeFor[Config](), "the config")
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%w", name, err)
	}
	if err := tops[0].Decode(c); err != nil {
		return nil, fmt.Errorf("%s: %s", name, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	return c, nil
}

// Fault places an error at a section of a config that [Parse] accepted. It is for rules that only a reader knows.
func Fault(name string, text []byte, section string, err error) error {
	tops, _ := yamltree.Parse(text)
	for pair := range slices.Chunk(tops[0].Content, 2) {
		if pair[0].Value == section {
			return fmt.Errorf("%s:%w", name, errorAt(pair[1], "%s: %v", section, err))
		}
	}
	return fmt.Errorf("%s: %s: %w", name, section, err)
}

// declaredVersion decodes nothing else, since the rest is not yet held to the limits.
func declaredVersion(top *yaml.Node) (version int) {
	for pair := range slices.Chunk(top.Content, 2) {
		if top.Kind == yaml.MappingNode && pair[0].Value == "version" && pair[1].Kind == yaml.ScalarNode && pair[1].Decode(&version) == nil {
			break
		}
	}
	return version
}

// List is a list of strings that may be written as a single one.
type List []string

// UnmarshalYAML accepts both spellings.
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*l = List{node.Value}
		return nil
	}
	if node.Decode((*[]string)(l)) != nil {
		return errors.New("must be a text or a list of texts")
	}
	return nil
}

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
