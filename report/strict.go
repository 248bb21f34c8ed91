package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

var errAmbiguous = errors.New("JSON readers would not agree on what it says")

// decodeStrictly refuses what encoding/json reads differently from other
// readers: a key that is there twice, or that it matches in another letter case.
func decodeStrictly[T any](data []byte, into *T) (jsontree.Value, error) {
	if err := json.Unmarshal(data, into); err != nil {
		return jsontree.Value{}, err
	}
	tree, err := jsontree.Parse(string(data))
	if err == nil {
		err = exactKeys(tree, reflect.TypeFor[T]())
	}
	if err != nil {
		return tree, fmt.Errorf("%w: %w", errAmbiguous, err)
	}
	return tree, nil
}

func exactKeys(v jsontree.Value, t reflect.Type) error {
	switch t.Kind() {
	case reflect.Pointer:
		return exactKeys(v, t.Elem())
	case reflect.Slice:
		for element := range v.Elements() {
			if err := exactKeys(element, t.Elem()); err != nil {
				return err
			}
		}
	case reflect.Struct:
		for key, member := range v.Members() {
			for field := range t.Fields() {
				name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				if key != name && strings.EqualFold(key, name) {
					return fmt.Errorf("the key %s is spelled in another letter case", name)
				} else if key == name {
					if err := exactKeys(member, field.Type); err != nil {
						return err
					}
				}
			}
		}
	default:
	}
	return nil
}
