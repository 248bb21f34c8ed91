// Package lifecycle reads a log of the changes of state of records, in the
// format of schemas/lifecycle-event.schema.json.
package lifecycle

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// None is the state of a record before it is written and after it is compacted,
// spelled as the standard's transitions spell it.
const None = "null"

// Event is one change of state.
type Event struct {
	Record string
	// From and To are in lower case. From is empty where the event does not say.
	From, To string
	At       time.Time
	Path     string
	Line     int
}

// Read returns the events of the files, in the order written.
func Read(files []evidence.File) ([]Event, error) {
	var events []Event
	var parser jsontree.Parser
	for _, file := range files {
		err := file.ReadText(func(text io.Reader) (evidence.Content, error) {
			before := len(events)
			err := jsonstream.New(text).Split(nil, func(item jsonstream.Item) error {
				doc, fault := item.Parse(&parser)
				if fault != nil {
					return fault
				}
				event, err := decode(doc)
				if err != nil {
					return fmt.Errorf("line %d: %w; docs/reference/records.md describes the format", item.Line, err)
				}
				event.Path, event.Line = file.Path, item.Line
				events = append(events, event)
				return nil
			})
			return evidence.Content{Format: "lifecycle-events", Records: new(len(events) - before)}, err
		})
		if err != nil {
			return nil, err
		}
	}
	return events, nil
}

func decode(doc jsontree.Value) (Event, error) {
	at := evidence.TimeOf(doc.Get("at"))
	event := Event{Record: strings.Clone(doc.Get("record_id").Str()), From: state(doc.Get("from")), To: state(doc.Get("to")), At: at.Time}
	switch {
	case event.Record == "":
		return event, errors.New(`an event needs a "record_id"`)
	case event.To == "" || event.From == "" && doc.Has("from"):
		return event, errors.New(`an event needs "to", and it and "from" are each a state or null`)
	case !at.Valid:
		return event, errors.New(`an event needs "at", an RFC 3339 time`)
	}
	return event, nil
}

func state(v jsontree.Value) string {
	if v.Kind() == jsontree.Null {
		return None
	}
	return strings.Clone(strings.ToLower(v.Str()))
}
