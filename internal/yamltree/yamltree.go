// Package yamltree parses YAML from the audited party within stated limits.
//
// The library spends some hundred bytes on each value, and when it decodes a
// mapping it compares every key with every other and words each repetition.
package yamltree

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Limits on one file. Values are counted with the aliases expanded.
const (
	MaxSize   = 2 << 20
	maxValues = 200_000
	maxKeys   = 5_000
	maxDepth  = 200
)

// ErrTooLarge is the error for a text past MaxSize.
var ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB for YAML", MaxSize>>20)

// Parse returns the top value of each document in text.
func Parse(text []byte) (tops []*yaml.Node, err error) {
	if len(text) > MaxSize {
		return nil, ErrTooLarge
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return tops, nil
		} else if err != nil {
			return nil, errors.New(strings.TrimPrefix(err.Error(), "yaml: "))
		}
		tops = append(tops, doc.Content...)
	}
}

// ParseWithJSON is Parse for a text that may be JSON, which is YAML but for tabs
// and two escapes. Half of a surrogate pair becomes some other character.
func ParseWithJSON(text []byte) (tops []*yaml.Node, err error) {
	if json.Valid(text) {
		text = []byte(strings.NewReplacer("\t", " ", `\\`, `\\`, `\/`, "/", `\ud`, `\u1`, `\uD`, `\u1`).Replace(string(text)))
	}
	return Parse(text)
}

// Error is a fault at one place. It reads as LINE:COLUMN: PROBLEM.
type Error struct {
	At      *yaml.Node
	Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.At.Line, e.At.Column, e.Problem) }

// Check refuses a value that has a key twice or is past a limit. Call it before
// the value, or any part of it, is decoded. An error is an [*Error].
func Check(top *yaml.Node) error {
	room := maxValues
	var check func(node *yaml.Node, depth int) error
	check = func(node *yaml.Node, depth int) error {
		switch room--; {
		case room < 0:
			return &Error{node, fmt.Sprintf("the file expands past the limit of %d values; use fewer aliases", maxValues)}
		case depth > maxDepth:
			return &Error{node, fmt.Sprintf("values and aliases nest deeper than the limit of %d levels; use fewer aliases", maxDepth)}
		case node.Kind == yaml.AliasNode:
			return check(node.Alias, depth+1)
		case node.Kind == yaml.MappingNode:
			if err := checkKeys(node); err != nil {
				return err
			}
		}
		for _, child := range node.Content {
			if err := check(child, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return check(top, 0)
}

func checkKeys(mapping *yaml.Node) error {
	if len(mapping.Content) > 2*maxKeys {
		return &Error{mapping, fmt.Sprintf("a mapping has more than the limit of %d keys", maxKeys)}
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(mapping.Content, 2) {
		key := pair[0]
		if seen[key.Value] {
			return &Error{key, fmt.Sprintf("key %.60q appears twice", key.Value)}
		}
		seen[key.Value] = true
	}
	return nil
}
