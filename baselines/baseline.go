// Package baselines reads, compares and records the baseline of clause 0.6a:
// named counters, with the commit and the date at which they were taken. The
// file has the shape that the standard's own repository uses.
package baselines

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Version is the version of the file format. A file without one is version 1.
const Version = 1

// ErrNewer marks a file that a later release wrote.
var ErrNewer = errors.New("the baseline's version is newer than this wayaudit reads; upgrade it")

// Baseline is the content of the file.
type Baseline struct {
	Provenance Provenance
	// Tolerance is the drift allowed to each counter, as a fraction. Nil stands for the standard's default.
	Tolerance     *float64
	ToleranceNote string
	// Counters is in the order of the file.
	Counters []Counter
	// Definitions says what each counter counted when its value was recorded. A file need not have them.
	Definitions map[string]string
	// Dropped gives the reason for each counter that is no longer tracked.
	Dropped map[string]string

	// others keeps the members that only other tools know.
	others object
}

// Provenance says when and why the values were recorded.
type Provenance struct {
	Commit, Date, Note string
}

// Counter is a recorded value.
type Counter struct {
	Name  string
	Value float64
	// Line is where the file states it.
	Line int
}

// Counter returns the counter of that name.
func (b *Baseline) Counter(name string) (Counter, bool) {
	i := slices.IndexFunc(b.Counters, func(c Counter) bool { return c.Name == name })
	if i < 0 {
		return Counter{}, false
	}
	return b.Counters[i], true
}

// ToleranceOr returns the declared tolerance, or else the standard's.
func (b *Baseline) ToleranceOr(standard float64) float64 {
	if b.Tolerance == nil {
		return standard
	}
	return *b.Tolerance
}

// Drift returns the change from a recorded value as a signed fraction of it.
// Any change from zero counts as 100%.
func Drift(recorded, now float64) float64 {
	switch recorded {
	case now:
		return 0
	case 0:
		return math.Copysign(1, now)
	}
	return (now - recorded) / math.Abs(recorded)
}

// Exceeds reports whether the drift is past the tolerance. A drift of exactly
// the tolerance is within it, whatever binary fractions make of the two.
func Exceeds(recorded, now, tolerance float64) bool {
	return math.Abs(Drift(recorded, now)) > tolerance+1e-12
}

// CorruptError says why a text is no baseline. It never quotes the text.
type CorruptError struct {
	Line   int
	Reason string
}

func (e *CorruptError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

// maxCounters bounds a baseline, since each counter may cost a search of the tree.
const maxCounters = 1000

// Parse reads a baseline. The error is a *CorruptError or ErrNewer.
func Parse(data []byte) (*Baseline, error) {
	text := string(data)
	line := func(offset int) int { return 1 + strings.Count(text[:min(offset, len(text))], "\n") }
	doc, err := jsontree.Parse(text)
	if fault, ok := errors.AsType[*jsontree.Error](err); ok {
		return nil, &CorruptError{line(fault.Offset), fault.Error()}
	}
	if version, _ := doc.Get("version").Float(); version > Version {
		return nil, ErrNewer
	}
	if at, reason := malformed(doc); reason != "" {
		if !at.Exists() {
			at = doc
		}
		return nil, &CorruptError{line(at.Offset()), reason}
	}
	provenance := doc.Get("provenance")
	b := &Baseline{
		Provenance:    Provenance{provenance.Get("recorded_at_commit").Str(), provenance.Get("recorded_date").Str(), provenance.Get("note").Str()},
		ToleranceNote: doc.Get("tolerance_note").Str(),
		Definitions:   texts(doc.Get("counter_definitions")),
		Dropped:       texts(doc.Get("dropped")),
	}
	if tolerance, ok := doc.Get("tolerance").Float(); ok {
		b.Tolerance = &tolerance
	}
	for name, v := range doc.Get("counters").Members() {
		value, _ := v.Float()
		b.Counters = append(b.Counters, Counter{name, value, line(v.Offset())})
	}
	for key, v := range doc.Members() {
		if !slices.Contains([]string{"version", "provenance", "tolerance", "tolerance_note", "counters", "counter_definitions", "dropped"}, key) {
			b.others.add(key, json.RawMessage(v.Raw()))
		}
	}
	return b, nil
}

func texts(members jsontree.Value) map[string]string {
	all := map[string]string{}
	for name, text := range members.Members() {
		all[name] = text.Str()
	}
	return all
}

func malformed(doc jsontree.Value) (at jsontree.Value, reason string) {
	isAmount := func(v jsontree.Value) bool {
		n, ok := v.Float()
		return ok && v.Kind() == jsontree.Number && n >= 0 && !math.IsInf(n, 0)
	}
	counters, tolerance := doc.Get("counters"), doc.Get("tolerance")
	switch {
	case counters.Kind() != jsontree.Object || counters.Len() == 0:
		return counters, `no "counters" object with at least one counter`
	case counters.Len() > maxCounters:
		return counters, fmt.Sprintf("more than the limit of %d counters", maxCounters)
	case tolerance.Exists() && !isAmount(tolerance):
		return tolerance, `"tolerance" is not a fraction such as 0.1`
	}
	for _, key := range []string{"provenance", "counter_definitions", "dropped"} {
		if v := doc.Get(key); v.IsSet() && v.Kind() != jsontree.Object {
			return v, fmt.Sprintf("%q is not an object", key)
		}
	}
	for _, value := range counters.Members() {
		if !isAmount(value) {
			return value, "a counter's value is not a number of zero or more"
		}
	}
	return at, ""
}

// Marshal returns the text of the file, with a counter on each line.
func (b *Baseline) Marshal() ([]byte, error) {
	var doc, provenance, counters object
	provenance.add("recorded_at_commit", b.Provenance.Commit)
	provenance.add("recorded_date", b.Provenance.Date)
	provenance.add("note", b.Provenance.Note)
	for _, c := range b.Counters {
		counters.add(c.Name, c.Value)
	}
	doc.add("version", Version)
	doc.add("provenance", provenance)
	if b.Tolerance != nil {
		doc.add("tolerance", b.Tolerance)
	}
	if b.ToleranceNote != "" {
		doc.add("tolerance_note", b.ToleranceNote)
	}
	doc.add("counters", counters)
	if len(b.Definitions) > 0 {
		doc.add("counter_definitions", b.Definitions)
	}
	if len(b.Dropped) > 0 {
		doc.add("dropped", b.Dropped)
	}
	var text bytes.Buffer
	encoder := newEncoder(&text)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(append(doc, b.others...))
	return text.Bytes(), err
}

// object is a JSON object that keeps its order, so that a diff shows only what changed.
type object []member

type member struct {
	key   string
	value any
}

func (o *object) add(key string, value any) { *o = append(*o, member{key, value}) }

func (o object) MarshalJSON() ([]byte, error) {
	text := bytes.NewBufferString("{")
	encoder := newEncoder(text)
	for i, m := range o {
		if i > 0 {
			text.WriteByte(',')
		}
		err := encoder.Encode(m.key)
		text.WriteByte(':')
		if err := errors.Join(err, encoder.Encode(m.value)); err != nil {
			return nil, err
		}
	}
	return append(text.Bytes(), '}'), nil
}

func newEncoder(text *bytes.Buffer) *json.Encoder {
	encoder := json.NewEncoder(text)
	encoder.SetEscapeHTML(false)
	return encoder
}
