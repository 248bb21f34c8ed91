package standard

import (
	"bytes"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Modifications names the parts in which the standard differs in meaning from
// the built-in edition of its version. Wording, layout and the order of a set
// are no difference, and neither is a key that no check reads.
func (s *Standard) Modifications() (parts []string) {
	published := s.edition().standard()
	if s == published {
		return nil
	}
	if BuiltIn(s.Version) != published {
		parts = append(parts, "version")
	}
	ours, theirs := s.parts(), published.parts()
	for _, name := range slices.Sorted(maps.Keys(theirs)) {
		if !bytes.Equal(ours[name], theirs[name]) {
			parts = append(parts, name)
		}
		delete(ours, name)
	}
	if len(ours) > 0 {
		parts = append(parts, "further metrics")
	}
	return parts
}

// parts writes each part of the standard so that two of one meaning are equal.
func (s *Standard) parts() map[string][]byte {
	parts := map[string][]byte{
		"record schema":    meaning(json.RawMessage(s.RecordSchema)),
		"tombstone schema": meaning(json.RawMessage(s.TombstoneSchema)),
		"sensitivities":    []byte(strings.Join(s.Sensitivities, " ")), // the one list whose order counts
	}
	for name, threshold := range s.Metrics {
		parts["metric "+name] = meaning(threshold)
	}
	for field, value := range reflect.ValueOf(*s).Fields() {
		if name := spaced(field.Name); parts[name] == nil && name != "version" && name != "metrics" {
			parts[name] = meaning(value.Interface())
		}
	}
	return parts
}

// spaced turns OperatorSLA into "operator sla".
func spaced(name string) string {
	var words strings.Builder
	for i := range len(name) {
		if i > 0 && name[i] < 'a' && name[i-1] >= 'a' {
			words.WriteByte(' ')
		}
		words.WriteByte(name[i])
	}
	return strings.ToLower(words.String())
}

// meaning returns a value as JSON with its lists sorted and a schema's annotations left out.
func meaning(value any) []byte {
	var tree any
	text, err := json.Marshal(value)
	if err != nil || json.Unmarshal(text, &tree) != nil {
		return []byte("unreadable")
	}
	return normalised(tree, false)
}

// normalised writes a tree. The members of one that holds names, as a schema's properties do, are no annotations.
func normalised(tree any, holdsNames bool) []byte {
	var items [][]byte
	switch tree := tree.(type) {
	case []any:
		for _, element := range tree {
			items = append(items, normalised(element, false))
		}
	case map[string]any:
		for key, member := range tree {
			if one, isText := member.(string); isText && key == "type" {
				member = []any{one}
			}
			if holdsNames || !slices.Contains([]string{"title", "description", "$comment", "examples"}, key) {
				items = append(items, slices.Concat(normalised(key, false), normalised(member, !holdsNames && key == "properties")))
			}
		}
	default:
		text, _ := json.Marshal(tree) // it was decoded from JSON
		return text
	}
	slices.SortFunc(items, bytes.Compare)
	return slices.Concat([]byte("("), bytes.Join(items, []byte(",")), []byte(")"))
}
