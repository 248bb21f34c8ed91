package engram

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// Field is one top-level key of front matter or of a JSON object. Scalars keep
// their spelling, since Engram's dates are strings.
type Field struct {
	Key  string
	Line int
	Kind Kind
	Text string
	List []string
}

// Kind is the type of a field's value.
type Kind uint8

// The kinds. A Bare value has no quotes, so it may be a number or a boolean.
const (
	Absent Kind = iota
	Null
	Bare
	Quoted
	List
	Nested
)

// IsSet reports whether the field is there and is not null.
func (f Field) IsSet() bool { return f.Kind > Null }

// Time reads the field as a date or a timestamp.
func (f Field) Time() evidence.Time {
	if !f.IsSet() {
		return evidence.Time{}
	}
	return evidence.ParseTime(f.Text)
}

// Names reads a list of references, which may also be one comma-separated
// string. The result is sorted, without blanks or repeats.
func (f Field) Names() []string {
	var names []string
	if f.Kind == List {
		names = slices.Clone(f.List)
	} else if f.Text != "" {
		names = strings.Split(f.Text, ",")
	}
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// Fields are a file's keys, in its order.
type Fields []Field

// Get returns the field with the key, or an absent one.
func (fs Fields) Get(key string) Field {
	for i := range fs {
		if fs[i].Key == key {
			return fs[i]
		}
	}
	return Field{}
}

// Text returns the field's value, if it is a scalar.
func (fs Fields) Text(key string) string { return fs.Get(key).Text }

// Damage says why Engram cannot read a file. It never quotes the file.
type Damage struct {
	Line  int
	Cause string
}

// maxKeys bounds the keys of one file, which are searched one by one.
const maxKeys = 1000

// splitFront parses the front matter that text starts with, at the given line,
// and returns the body after it with the body's line. Engram's syntax is a
// subset of YAML that also allows what YAML forbids, such as a bare @name.
func splitFront(text string, line int) (fields Fields, body string, bodyLine int, damage *Damage) {
	opening, rest, _ := strings.Cut(text, "\n")
	if strings.TrimRight(opening, " \r") != "---" {
		return nil, text, line, &Damage{line, "it does not start with a --- line"}
	}
	lines := make([]string, 0, 24)
	for rest != "" {
		var next string
		next, rest, _ = strings.Cut(rest, "\n")
		if next = strings.TrimRight(next, " \r"); next == "---" {
			fields, damage = parseFields(lines, line+1)
			return fields, rest, line + len(lines) + 2, damage
		}
		lines = append(lines, next)
	}
	return nil, text, line, &Damage{line, "no --- line closes its front matter"}
}

// parseFields returns what it could read, and the first damage.
func parseFields(lines []string, first int) (fields Fields, damage *Damage) {
	fields = make(Fields, 0, min(len(lines), maxKeys))
	note := func(i int, cause string) {
		if damage == nil && cause != "" {
			damage = &Damage{first + i, cause}
		}
	}
	for i, end := 0, 0; i < len(lines); i = end {
		if end = i + 1; isBlank(lines[i]) {
			continue
		}
		for ; end < len(lines) && (isBlank(lines[end]) || strings.IndexByte(" \t-]", lines[end][0]) >= 0); end++ {
			if strings.HasPrefix(lines[end], "\t") && !isBlank(lines[end]) {
				note(end, "a line is indented with a tab")
			}
		}
		key, value, found := strings.Cut(lines[i], ":")
		switch key = strings.Trim(key, `"' `); {
		case !found || key == "<<":
			note(i, "a line of the front matter is not a key and its value")
		case len(fields) == maxKeys:
			note(i, fmt.Sprintf("its front matter has more than %d keys", maxKeys))
		case fields.Get(key).Kind != Absent:
			note(i, "a key appears twice")
		default:
			field, cause := parseValue(strings.TrimSpace(value), lines[i+1:end])
			field.Key, field.Line = key, first+i
			fields = append(fields, field)
			note(i, cause)
		}
	}
	return fields, damage
}

func isBlank(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

// parseValue reads what follows a key's colon, and the lines that belong to it.
func parseValue(value string, below []string) (field Field, cause string) {
	var more []string
	for _, line := range below {
		if !isBlank(line) {
			more = append(more, strings.TrimSpace(line))
		}
	}
	switch {
	case isBlank(value) && len(more) == 0:
		return Field{Kind: Null}, ""
	case isBlank(value) && more[0][0] == '-':
		field.Kind = List
		for _, line := range more {
			entry, _, bad := scalar(strings.TrimPrefix(line, "-"), "")
			field.List, cause = append(field.List, entry.Text), cmp.Or(cause, bad)
		}
		return field, cause
	case isBlank(value) || value[0] == '{':
		return Field{Kind: Nested}, ""
	case value[0] == '|' || value[0] == '>':
		return Field{Kind: Quoted, Text: strings.Join(more, "\n")}, ""
	case value[0] == '[':
		return flowList(value[1:] + strings.Join(more, " "))
	}
	field, _, cause = scalar(value, "")
	return field, cause
}

func flowList(text string) (Field, string) {
	list := Field{Kind: List}
	for {
		entry, rest, cause := scalar(text, ",]")
		if entry.IsSet() {
			list.List = append(list.List, entry.Text)
		}
		switch {
		case cause != "" || strings.HasPrefix(rest, "]"):
			return list, cause
		case !strings.HasPrefix(rest, ","):
			return list, "a list is not closed"
		}
		text = rest[1:]
	}
}

// scalar reads one value, up to any of the stop characters or a comment.
func scalar(text, stops string) (field Field, rest, cause string) {
	if text = strings.TrimLeft(text, " \t"); text != "" && (text[0] == '"' || text[0] == '\'') {
		return quoted(text)
	}
	if end := strings.IndexAny(text, stops); end >= 0 {
		text, rest = text[:end], text[end:]
	}
	text, _, _ = strings.Cut(text, " #")
	switch text = strings.TrimSpace(text); {
	case text == "" || text == "null" || text == "~":
		return Field{Kind: Null}, rest, ""
	case text[0] == '&' || text[0] == '*':
		cause = "a value is a YAML anchor or alias"
	}
	return Field{Kind: Bare, Text: text}, rest, cause
}

func quoted(text string) (field Field, rest, cause string) {
	quote := text[0]
	for i := 1; i < len(text); i++ {
		switch {
		case quote == '"' && text[i] == '\\', quote == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == quote:
			value := text[1:i]
			if quote == '\'' {
				value = strings.ReplaceAll(value, "''", "'")
			} else if strings.Contains(value, `\`) {
				_ = json.Unmarshal([]byte(text[:i+1]), &value) // an escape that JSON lacks stays as written
			}
			return Field{Kind: Quoted, Text: value}, strings.TrimLeft(text[i+1:], " \t"), ""
		}
	}
	return Field{Kind: Quoted}, "", "a quote is not closed"
}
