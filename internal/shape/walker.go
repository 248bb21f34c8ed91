package shape

import (
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// walker validates against one subschema, with its faults worded in advance.
type walker struct {
	kinds    uint // a bit for each allowed kind; zero allows all
	integers bool // a number must be whole
	badType  *Fault
	rules    []rule

	members []member
	// required counts the members that must be present.
	required int
	items    *walker
	// settled has a bit for each kind of value that is sound with no closer look.
	settled uint
}

// rule is a keyword that looks at one value alone.
type rule struct {
	holds func(jsontree.Value) bool
	fault *Fault
}

type member struct {
	key    string
	schema *walker // nil if the key is only required
	absent *Fault
}

// annotations are the keywords that Draft 2020-12 does not assert.
var annotations = []string{"$id", "$comment", "title", "description", "default", "examples", "format"}

// derive returns the walker for s, whose text is source, or nil if the text
// has anything that the walker does not know.
func derive(s *jsonschema.Schema, source jsontree.Value, path string) *walker {
	if s == nil || source.Kind() != jsontree.Object {
		return nil
	}
	w := new(walker)
	for keyword, argument := range source.Members() {
		if !slices.Contains(annotations, keyword) && !w.learn(s, keyword, argument, path) {
			return nil
		}
	}
	if len(w.rules) == 0 && len(w.members) == 0 && w.items == nil && !w.integers {
		w.settled = w.kinds
	}
	return w
}

func (w *walker) learn(s *jsonschema.Schema, keyword string, argument jsontree.Value, path string) (known bool) {
	var holds func(jsontree.Value) bool
	switch keyword {
	case "$schema":
		return argument.Str() == jsonschema.Draft2020.URL()
	case "type":
		w.learnTypes(s.Types)
		w.badType = newFault(s, path, keyword)
		return true
	case "properties":
		for key, source := range argument.Members() {
			m := w.member(key)
			if m.schema = derive(s.Properties[key], source, join(path, key)); m.schema == nil {
				return false
			}
		}
		return true
	case "required":
		for _, key := range s.Required {
			w.member(key).absent = missing(path, key)
		}
		w.required = len(s.Required)
		return true
	case "items":
		w.items = derive(s.Items2020, argument, path+"[]")
		return w.items != nil
	case "not":
		if argument.Len() == 1 && argument.Has("required") {
			holds = func(v jsontree.Value) bool { return v.Kind() == jsontree.Object && !v.Has(s.Not.Required...) }
		}
	case "enum":
		holds = oneOf(slices.Collect(argument.Elements()))
	case "const":
		holds = oneOf([]jsontree.Value{argument})
	case "minLength":
		holds = func(v jsontree.Value) bool {
			text := v.Str()
			return v.Kind() != jsontree.String || len(text)/utf8.UTFMax >= s.MinLength || utf8.RuneCountInString(text) >= s.MinLength
		}
	case "minItems":
		holds = func(v jsontree.Value) bool { return v.Kind() != jsontree.Array || v.Len() >= s.MinItems }
	case "minimum":
		holds = notPast(s.Minimum, -1)
	case "maximum":
		holds = notPast(s.Maximum, +1)
	}
	w.rules = append(w.rules, rule{holds, newFault(s, path, keyword)})
	return holds != nil
}

func (w *walker) learnTypes(names []string) {
	for kind := jsontree.Null; kind <= jsontree.Object; kind++ {
		if slices.Contains(names, kind.String()) {
			w.kinds |= 1 << kind
		}
	}
	if w.integers = slices.Contains(names, "integer") && !slices.Contains(names, "number"); w.integers {
		w.kinds |= 1 << jsontree.Number
	}
}

func (w *walker) member(key string) *member {
	if w.find(key) == nil {
		w.members = append(w.members, member{key: key})
	}
	return w.find(key)
}

func (w *walker) find(key string) *member {
	for i := range w.members {
		if w.members[i].key == key {
			return &w.members[i]
		}
	}
	return nil
}

// oneOf compares with strings, booleans and null. It returns nil for other
// values, whose equality is the library's to define.
func oneOf(values []jsontree.Value) func(jsontree.Value) bool {
	var texts, words []string
	for _, value := range values {
		switch value.Kind() {
		case jsontree.String:
			texts = append(texts, value.Str())
		case jsontree.Bool, jsontree.Null:
			words = append(words, value.Raw())
		default:
			return nil
		}
	}
	return func(v jsontree.Value) bool {
		if v.Kind() == jsontree.String {
			return slices.Contains(texts, v.Str())
		}
		return slices.Contains(words, v.Raw())
	}
}

// notPast holds for numbers that are not on the given side of bound. Rounding
// keeps order, so exact arithmetic is needed only when the floats are equal.
func notPast(bound *big.Rat, side int) func(jsontree.Value) bool {
	rounded, _ := bound.Float64()
	whole := bound.RatString()
	return func(v jsontree.Value) bool {
		if v.Kind() != jsontree.Number {
			return true
		}
		if f, ok := v.Float(); ok && f != rounded {
			return f < rounded == (side > 0)
		}
		return strings.TrimSuffix(v.Raw(), ".0") == whole || exact(v).Cmp(bound) != side
	}
}

// exact cannot fail, since the parser has bounded the number's exponent.
func exact(v jsontree.Value) *big.Rat {
	r, _ := new(big.Rat).SetString(v.Raw())
	return r
}

// marks are for members that were found sound: one for those that are required, and one for the others.
type marks struct{ required, optional jsontree.Mark }

func (w *walker) walk(v jsontree.Value, sound marks, faults []*Fault) []*Fault {
	kind := v.Kind()
	if w.kinds != 0 && w.kinds&(1<<kind) == 0 ||
		w.integers && kind == jsontree.Number && strings.ContainsAny(v.Raw(), ".eE") && !exact(v).IsInt() {
		return append(faults, w.badType) // like the library, look no further
	}
	for _, r := range w.rules {
		if !r.holds(v) {
			faults = append(faults, r.fault)
		}
	}
	if kind == jsontree.Object && len(w.members) > 0 {
		return w.walkMembers(v, sound, faults)
	}
	if w.items != nil {
		for element := range v.Elements() {
			faults = w.items.walk(element, sound, faults)
		}
	}
	return faults
}

func (w *walker) walkMembers(v jsontree.Value, sound marks, faults []*Fault) []*Fault {
	absent := w.required
	for value := range v.Values() {
		if has := value.Marks(); has&sound.required != 0 {
			absent--
			continue
		} else if has&sound.optional != 0 {
			continue
		}
		mark, before := sound.optional, len(faults)
		if m := w.find(value.Key()); m != nil {
			if m.absent != nil {
				mark, absent = sound.required, absent-1
			}
			if m.schema != nil && m.schema.settled&(1<<value.Kind()) == 0 {
				faults = m.schema.walk(value, sound, faults)
			}
		}
		if len(faults) == before {
			value.Mark(mark)
		}
	}
	for i := 0; absent > 0; i++ {
		if m := &w.members[i]; m.absent != nil && !v.Has(m.key) {
			faults, absent = append(faults, m.absent), absent-1
		}
	}
	return faults
}
