package wiring

import "github.com/pelletier/go-toml/v2"

// table is a decoded TOML value, whose shape each tool chooses for itself.
type table struct{ value any }

// toml parses a file. One that does not parse is searched for names if it is the frame's own.
func (f frame) toml(name string) table {
	text := f.text(name)
	doc := f.tables.get(name, len(text), func() map[string]any {
		doc := map[string]any{}
		if len(text) > maxParsed || toml.Unmarshal([]byte(text), &doc) != nil {
			return nil
		}
		return doc
	})
	if doc == nil && name == f.Path {
		f.giveUp(text)
	}
	return table{doc}
}

func (t table) get(keys ...string) table {
	for _, key := range keys {
		fields, _ := t.value.(map[string]any)
		t = table{fields[key]}
	}
	return t
}

func (t table) keys() []string {
	fields, _ := t.value.(map[string]any)
	return sortedKeys(fields)
}

// items lists the elements of an array, or else the value itself.
func (t table) items() (items []table) {
	list, isList := t.value.([]any)
	if !isList && t.value != nil {
		return []table{t}
	}
	for _, item := range list {
		items = append(items, table{item})
	}
	return items
}

func (t table) texts() (texts []string) {
	for _, item := range t.items() {
		if text, ok := item.value.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}
