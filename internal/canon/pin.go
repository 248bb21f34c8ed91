package canon

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/standard"
)

const (
	pinnedID     = "invalid-005-shared-fact-visibility-leak"
	pinnedVector = "conformance/invalid/005-shared-fact-visibility-leak.json"
)

// specThreshold returns the SEMANTIC threshold as the standard's prose states it.
func (a *audit) specThreshold() (float64, error) {
	text, err := readText(a.tree, specFile)
	if err != nil {
		return 0, err
	}
	match := regexp.MustCompile(`SEMANTIC:[\s\pZ]*embedding similarity[\s\pZ]*<[\s\pZ]*(\d+(?:\.\d+)?)`).FindSubmatch(text)
	if match == nil {
		return 0, errors.New(specFile + `: nothing reads "SEMANTIC: embedding similarity <" and a number`)
	}
	return strconv.ParseFloat(string(match[1]), 64)
}

// comparePin compares a vector's threshold with that of the prose.
func (a *audit) comparePin(vector value) (same bool, detail string, err error) {
	canon, err := a.specThreshold()
	if err != nil {
		return false, "", err
	}
	stated := vector.Get("fixture", "similarity_threshold")
	fixture, ok := number(stated)
	if !ok {
		if fixture, err = strconv.ParseFloat(strings.TrimSpace(stated.Str()), 64); err != nil {
			return false, "", errors.New(pinnedVector + ": fixture.similarity_threshold is not a number")
		}
	}
	return fixture == canon, fmt.Sprintf("the vector's threshold is %g and that of %s is %g", fixture, specFile, canon), nil
}

func checkPin(a *audit, s *section) {
	pin := &pinTally{tally: tally{Total: 1}}
	a.numbers.executed().Pin = pin
	vector, err := a.json(pinnedVector)
	same := false
	if err == nil {
		same, pin.Detail, err = a.comparePin(vector)
	}
	if err != nil {
		pin.Detail = err.Error()
	}
	if same {
		pin.Passed, s.summary = 1, pin.Detail
		a.numbers.VectorStatus.set(pinnedID, "declared+pin-executed")
	} else {
		s.faultf("%s", pin.Detail)
		a.numbers.VectorStatus.set(pinnedID, "declared+pin-RED")
	}
}

// checkStandard loads the whole standard, of which the reference reads three keys.
func checkStandard(a *audit, s *section) {
	doc, ok := a.object(s, standardFile)
	if !ok {
		return
	}
	std, err := standard.LoadFS(a.tree, standardFile)
	if err != nil {
		s.faultf("%s: %v", standardFile, err)
		return
	}
	if prose, err := a.specThreshold(); err == nil && prose != std.SemanticSimilarity {
		s.faultf("%s: its SEMANTIC threshold is %g and that of %s is %g", standardFile, std.SemanticSimilarity, specFile, prose)
	}
	schema, _ := a.json(recordSchemaFile)
	for field := range doc.Get("data_model", "required_fields").Elements() {
		if schema.Exists() && !contains(schema.Get("required"), field.Str()) {
			s.faultf("%s: it does not require %s, as data_model.required_fields does", recordSchemaFile, field.Str())
		}
	}
}
