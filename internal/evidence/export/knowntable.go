package export

import (
	"slices"
	"strings"
)

// knownTable returns the header, among the first lines, of a known system's table, and that system's format.
func knownTable(head []byte) (table, *Format) {
	for _, t := range headers(head) {
		for _, format := range foreign {
			lacks := func(column string) bool { i, _ := t.column(column); return i < 0 }
			if len(format.columns) > 0 && !slices.ContainsFunc(format.columns, lacks) {
				return t, format
			}
		}
	}
	return table{}, nil
}

// plainKeys returns the key of each column, as a database spells it.
func (t table) plainKeys() []string {
	keys := make([]string, len(t.header))
	for i, name := range t.header {
		keys[i] = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), " ", "_")
	}
	return keys
}
