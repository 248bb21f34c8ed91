// Package declaration reads what a system declares about its class counters
// and memory layers, as it is written and whether or not it makes sense.
package declaration

import (
	"cmp"
	"errors"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// The files in which the standard's own repository keeps its declarations.
const (
	CountersFile = "schemas/i_counters.json"
	LayersFile   = "schemas/i_layers.json"
)

// Counter is the declaration of one class counter. An empty text is an undeclared value.
type Counter struct {
	// Path is the file that declares it.
	Path string
	// Item is set for an item of CountersFile, a format that has no place for
	// the values that each deployment chooses.
	Item bool

	Threshold, Key, Action string
	WindowType, WindowSize string
	// GluedWindow is a window that is written as one value, not as a type and a size.
	GluedWindow string

	AlertSink, WorkSink, RepeatSchedule string
}

// Over returns c, with the values of base where c has none.
func (c Counter) Over(base Counter) Counter {
	if c.WindowType+c.WindowSize+c.GluedWindow == "" {
		c.WindowType, c.WindowSize, c.GluedWindow = base.WindowType, base.WindowSize, base.GluedWindow
	}
	c.Threshold, c.Key, c.Action = cmp.Or(c.Threshold, base.Threshold), cmp.Or(c.Key, base.Key), cmp.Or(c.Action, base.Action)
	c.AlertSink, c.WorkSink = cmp.Or(c.AlertSink, base.AlertSink), cmp.Or(c.WorkSink, base.WorkSink)
	c.RepeatSchedule = cmp.Or(c.RepeatSchedule, base.RepeatSchedule)
	return c
}

// Counters reads a file in the format of CountersFile, and returns its counters by id.
func Counters(path string, text []byte) (map[string]Counter, error) {
	doc, err := jsontree.Parse(string(text))
	if err != nil {
		return nil, err
	}
	if doc.Kind() != jsontree.Array {
		return nil, errors.New("not a list of counters, each with id and declared")
	}
	counters := map[string]Counter{}
	for item := range doc.Elements() {
		declared := item.Get("declared")
		get := func(keys ...string) string { return declared.Get(keys...).Scalar() }
		counters[item.Get("id").Str()] = Counter{
			Path: path, Item: true,
			Threshold: get("threshold"), Key: cmp.Or(get("key"), get("equality_key")), Action: get("action"),
			WindowType: get("window", "type"), WindowSize: get("window", "size"), GluedWindow: get("window"),
			AlertSink: get("alert_sink"), WorkSink: get("work_sink"),
			RepeatSchedule: cmp.Or(get("repeat_schedule"), get("escalate_repeat_schedule")),
		}
	}
	return counters, nil
}
