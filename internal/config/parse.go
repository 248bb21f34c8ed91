package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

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
