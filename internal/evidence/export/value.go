package export

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/timestamp"
)

// text returns v's string and marks the field as present if v is one.
func (r *Record) text(field Fields, v jsontree.Value) string {
	r.Has.mark(field, v.Kind() == jsontree.String)
	return v.Str()
}

func (r *Record) number(field Fields, v jsontree.Value) Number {
	n := numberOf(v)
	r.Has.mark(field, n.Set)
	return n
}

func (r *Record) time(field Fields, v jsontree.Value) evidence.Time {
	r.Has.mark(field, v.IsSet())
	return r.timeOf(v)
}

// timeOf is [evidence.TimeOf]. A record tends to give one time in several fields.
func (r *Record) timeOf(v jsontree.Value) evidence.Time {
	if !v.IsSet() {
		return evidence.Time{}
	}
	if raw := v.Raw(); raw != r.lastTimeText {
		r.lastTimeText, r.lastTime = raw, evidence.TimeOf(v)
	}
	return r.lastTime
}

func (r *Record) setVector(v jsontree.Value) {
	if foreignNumber(v.First()).Set {
		r.Has |= Vector
		r.Embedding.Values = v
	}
}

// appendStrings adds a string, or the strings of an array, leaving out empty ones.
func appendStrings(list []string, v jsontree.Value) []string {
	if s := v.Str(); s != "" {
		return append(list, s)
	}
	for element := range v.Elements() {
		if s := element.Str(); s != "" {
			list = append(list, s)
		}
	}
	return list
}

// scalar is [Record.text] for an id, which a foreign system may write as a number.
func (r *Record) scalar(field Fields, v jsontree.Value) string {
	return r.unlessEmpty(field, v.Scalar())
}

// unlessEmpty marks the field as present unless its value is empty.
func (r *Record) unlessEmpty(field Fields, value string) string {
	r.Has.mark(field, value != "")
	return value
}

// anyContent reads the content, which some systems allow to be any JSON.
func (r *Record) anyContent(v jsontree.Value) string {
	r.Has.mark(Content, v.IsSet())
	if v.Kind() > jsontree.String {
		return v.Raw()
	}
	return v.Scalar()
}

// setOwner sets the subject to the user, or to the agent where there is no user.
func (r *Record) setOwner(user, agent jsontree.Value) {
	if r.SubjectID = r.scalar(Subject, user); r.SubjectID != "" {
		r.SubjectType = "user"
	} else if r.SubjectID = r.scalar(Subject, agent); r.SubjectID != "" {
		r.SubjectType = "agent"
	}
}

func (r *Record) foreignTime(field Fields, v jsontree.Value) evidence.Time {
	t := foreignTime(v)
	r.Has.mark(field, t.Stated)
	return t
}

func (r *Record) foreignNumber(field Fields, v jsontree.Value) Number {
	n := foreignNumber(v)
	r.Has.mark(field, n.Set)
	return n
}

// foreignNumber also reads a number in a string, as a table's dump has it.
func foreignNumber(v jsontree.Value) Number {
	if !isString(v) {
		return numberOf(v)
	}
	text := strings.TrimSpace(v.Str())
	// A comma is a decimal one, unless it could be dividing off thousands.
	if whole, part, ok := strings.Cut(text, ","); ok && (whole == "0" || len(part) != 3) {
		text = whole + "." + part
	}
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return Number{}
	}
	return Number{n, true}
}

// foreignTime also reads a count since 1970, whose size tells its unit, and
// takes an empty string for no time.
func foreignTime(v jsontree.Value) evidence.Time {
	text := strings.TrimSpace(v.Scalar())
	if text == "" {
		return evidence.Time{Stated: v.Kind() > jsontree.String}
	}
	const least = 1e8 // 1973
	return evidence.Time(timestamp.Loose(text, least))
}

// first returns the first of an object's keys that has a value.
func first(v jsontree.Value, keys ...string) jsontree.Value {
	for _, key := range keys {
		if member := v.Get(key); member.IsSet() {
			return member
		}
	}
	return jsontree.Value{}
}

// at follows a dotted path. A key that has the dots in it is tried first.
func at(v jsontree.Value, path string) jsontree.Value {
	head, rest, dotted := strings.Cut(path, ".")
	if whole := v.Get(path); whole.Exists() || !dotted {
		return whole
	}
	return at(v.Get(head), rest)
}

// oneOf returns the word if it is among the known ones, and otherwise nothing.
func oneOf(word string, known ...string) string {
	if slices.Contains(known, word) {
		return word
	}
	return ""
}

// translate looks a word up in pairs of their word and ours. An unknown word gives nothing.
func translate(word string, pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i] == word {
			return pairs[i+1]
		}
	}
	return ""
}

// endOfDay turns a bare date that includes its own day into the instant at which that day ends.
func endOfDay(t evidence.Time) evidence.Time {
	if t.DateOnly {
		t.Time, t.DateOnly = t.AddDate(0, 0, 1), false
	}
	return t
}

func isObject(v jsontree.Value) bool { return v.Kind() == jsontree.Object }

func isString(v jsontree.Value) bool { return v.Kind() == jsontree.String }
