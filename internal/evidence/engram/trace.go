package engram

import (
	"bytes"
	"path"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Trace is a file of evidence. Its Fields are those of its first record, under
// snake_case keys however the file spells them.
type Trace struct {
	File
	// ID is the file's name, which is what Engram finds the trace by.
	ID string
	// Published marks the snake_case form of Engram's documentation, which has fewer keys.
	Published bool
	// Records counts the JSON values in the file, and Lines the lines that are not blank.
	Records, Lines int
	// Texts holds every string in the file, or its whole text if that is not JSON.
	Texts []Passage
}

// Passage is some text, and the line at which it starts.
type Passage struct {
	Line int
	Text string
	// Escaped marks a JSON string, all of which lies on its line.
	Escaped bool
}

func parseTrace(name string, text []byte) *Trace {
	t := &Trace{File: File{Name: name}, ID: strings.TrimSuffix(path.Base(name), ".jsonl")}
	for line := range bytes.Lines(text) {
		if len(bytes.TrimSpace(line)) > 0 {
			t.Lines++
		}
	}
	var parser jsontree.Parser
	// The error could only be the reader's or the callback's, and neither has one.
	_ = jsonstream.New(bytes.NewReader(text)).Split(nil, func(item jsonstream.Item) error {
		v, fault := item.Parse(&parser)
		switch {
		case t.Damage != nil:
		case fault != nil:
			t.Damage = &Damage{fault.Line, string(fault.Problem) + ": " + fault.Detail}
		case v.Kind() != jsontree.Object || bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")):
			t.Damage = &Damage{item.Line, "it is not a JSON object"}
		}
		if t.Records++; t.Fields == nil && v.Kind() == jsontree.Object {
			t.Fields, t.Published = fieldsOf(v, item.Line), v.Has("trace_id") && !v.Has("traceId")
		}
		t.Texts = appendTexts(t.Texts, v, item.Line)
		return nil
	})
	if t.Damage != nil {
		t.Texts = []Passage{{Line: 1, Text: string(text)}}
	}
	return t
}

func appendTexts(texts []Passage, v jsontree.Value, line int) []Passage {
	for _, member := range v.Members() {
		texts = appendTexts(texts, member, line)
	}
	for element := range v.Elements() {
		texts = appendTexts(texts, element, line)
	}
	if text := v.Str(); text != "" {
		texts = append(texts, Passage{line, text, true})
	}
	return texts
}

// fieldsOf returns an object's members under snake_case keys.
func fieldsOf(object jsontree.Value, line int) Fields {
	fields := make(Fields, 0, min(object.Len(), maxKeys))
	for key, v := range object.Members() {
		if len(fields) == maxKeys {
			break
		}
		field := Field{Key: snakeCase(key), Line: line, Kind: Bare, Text: v.Scalar()}
		switch v.Kind() {
		case jsontree.Null:
			field.Kind = Null
		case jsontree.String:
			field.Kind = Quoted
		case jsontree.Object:
			field.Kind = Nested
		case jsontree.Array:
			field.Kind, field.List = List, make([]string, 0, v.Len())
			for element := range v.Elements() {
				field.List = append(field.List, element.Scalar())
			}
		default:
		}
		fields = append(fields, field)
	}
	return fields
}

func snakeCase(key string) string {
	if !strings.ContainsFunc(key, unicode.IsUpper) {
		return key
	}
	var b strings.Builder
	b.Grow(len(key) + 2)
	for _, c := range key {
		if unicode.IsUpper(c) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(c))
	}
	return b.String()
}

// RetentionDays reads a retention: "permanent", which gives zero, or a positive
// number of days such as "30d".
func RetentionDays(text string) (days int, ok bool) {
	digits, found := strings.CutSuffix(text, "d")
	if !found || digits == "" || digits[0] == '0' || strings.Trim(digits, "0123456789") != "" {
		return 0, text == "permanent"
	}
	const endless = 10_000_000 // keeps date arithmetic from overflowing
	if days, err := strconv.Atoi(digits); err == nil {
		return min(days, endless), true
	}
	return endless, true
}

// Expiry returns when the trace expires; the zero time if it never does. It is
// not known where the trace has no valid retention or time of ingestion.
func (t *Trace) Expiry() (at time.Time, known bool) {
	days, ok := RetentionDays(t.Fields.Text("retention"))
	if !ok || days == 0 {
		return time.Time{}, ok
	}
	ingested := t.Fields.Get("ingested_at").Time()
	return ingested.UTC().AddDate(0, 0, days), ingested.Valid
}

// Wrapper is a file of the inbox: a trace laid out for review or, if it has no
// trace_id, an observation from before there were traces.
type Wrapper struct {
	File
	// Text is the whole file, and Note what stands under its Raw Note heading.
	Text, Note string
	NoteLine   int
}

// TraceID returns the id of the trace that the wrapper repeats, if any.
func (w *Wrapper) TraceID() string { return w.Fields.Text("trace_id") }

func parseWrapper(name string, text []byte) *Wrapper {
	w := &Wrapper{File: File{Name: name}, Text: strings.ReplaceAll(string(text), "\r\n", "\n")}
	var body string
	w.Fields, body, w.NoteLine, w.Damage = splitFront(w.Text, 1)
	before, note, _ := strings.Cut(body, "\n## Raw Note\n")
	// The note can have headings of its own, so it runs to the last Next.
	if end := strings.LastIndex(note, "\n## Next\n"); end >= 0 {
		note = note[:end]
	}
	if w.Note = strings.TrimSpace(note); w.Note != "" {
		w.NoteLine += strings.Count(before, "\n") + 1
	}
	return w
}
