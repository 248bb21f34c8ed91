package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// WriteJSON writes the report as one JSON object.
func WriteJSON(w io.Writer, r *Report) error { return writeIndented(w, r) }

func writeIndented(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// maxChecks bounds a report that is read back, whose checks are compared one by one.
const maxChecks = 5000

var errNoReport = errors.New("not a wayaudit report, or a damaged one; write it with --format json")

// Parse reads what [WriteJSON] or [WriteSigned] wrote. It checks no signature; [Verify] does.
func Parse(data []byte) (*Report, error) {
	var envelope struct {
		PayloadType string `json:"payloadType"`
	}
	if json.Unmarshal(data, &envelope) != nil || envelope.PayloadType == "" {
		r := new(Report)
		if _, err := decodeStrictly(data, r); errors.Is(err, errAmbiguous) {
			return r, err
		} else if err != nil {
			// A later version may have changed a type, but not its own number.
			r.Results = Results{}
		}
		return r, r.validate()
	}
	_, payload, err := openEnvelope(data)
	if err != nil {
		return nil, err
	}
	return parseStatement(payload)
}

// validate refuses a report that a comparison would misread.
func (r *Report) validate() error {
	switch {
	case r.Version > Version:
		return fmt.Errorf("report_version %d is newer than this wayaudit reads (%d); upgrade it", r.Version, Version)
	case r.Version < 1 || r.Verdict != Green && r.Verdict != Red || len(r.Results.Checks) == 0:
		return errNoReport
	case len(r.Results.Checks) > maxChecks:
		return fmt.Errorf("it holds more than the limit of %d checks", maxChecks)
	}
	for _, result := range r.Results.Checks {
		if held := len(result.Failures) + len(result.Flags); held != result.Count {
			return fmt.Errorf("check %q counts %d findings but holds %d fingerprints; use the report as wayaudit wrote it", result.ID, result.Count, held)
		}
	}
	return nil
}
