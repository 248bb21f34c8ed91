package shape

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v5"
)

// newFault words the breaking of a keyword of s by the field at path.
// s is nil where the subschema is not known.
func newFault(s *jsonschema.Schema, path, keyword string) *Fault {
	if keyword == "not" && s != nil && s.Not != nil && len(s.Not.Required) == 1 {
		path = join(path, s.Not.Required[0])
		return &Fault{path + ": not", path + " must be absent"}
	}
	path = cmp.Or(path, "the item")
	return &Fault{path + ": " + keyword, path + " " + demand(s, keyword)}
}

func missing(path, key string) *Fault {
	path = join(path, key)
	return &Fault{path + ": required", path + " is required but missing"}
}

func demand(s *jsonschema.Schema, keyword string) string {
	switch {
	case s == nil:
	case keyword == "type":
		return "must be of type " + strings.Join(s.Types, " or ")
	case keyword == "enum":
		return "must be one of " + literals(s.Enum)
	case keyword == "const":
		return "must be " + literals(s.Constant)
	case keyword == "minLength":
		return fmt.Sprintf("must have a length of at least %d", s.MinLength)
	case keyword == "minItems":
		return fmt.Sprintf("must have a length of at least %d", s.MinItems)
	case keyword == "minimum":
		return "must be at least " + decimal(s.Minimum)
	case keyword == "maximum":
		return "must be at most " + decimal(s.Maximum)
	}
	return "breaks the rule " + keyword
}

func literals(values []any) string {
	texts := make([]string, len(values))
	for i, value := range values {
		text, _ := json.Marshal(value) // it was decoded from JSON
		texts[i] = string(text)
	}
	return strings.Join(texts, ", ")
}

func decimal(r *big.Rat) string {
	f, _ := r.Float64()
	return fmt.Sprint(f)
}

func join(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}
