package config

import (
	"errors"
	"math"
)

// Records holds the declarations that the records gate judges by.
type Records struct {
	// MaxRecords raises or lowers the limit on the records of the exports.
	MaxRecords int `yaml:"max_records"`
	// ItemSchema is a JSON Schema of the team's own, which each item must meet as the export has it.
	ItemSchema string `yaml:"item_schema"`
	// ModelOutputCeiling is the highest confidence of unconfirmed model output (F8).
	ModelOutputCeiling *float64 `yaml:"model_output_ceiling"`
	// AliveCap is how many alive records one subject may have in one scope (E10).
	AliveCap *int `yaml:"alive_cap"`
	// EscalateAfterDenials is how many refusals in a row the owner is told of (E10).
	EscalateAfterDenials int `yaml:"escalate_after_denials"`
	// IndexPerModel declares that each embedding model and version has an index of its own (D8).
	IndexPerModel bool `yaml:"index_per_model"`
	// Signed declares that every record has an identity_signature.
	Signed bool `yaml:"signed"`
	// Operators holds the ids of those who rule on appeals.
	Operators List `yaml:"operators"`
	// LifecycleEvents names files of changes of state, in JSON Lines.
	LifecycleEvents List `yaml:"lifecycle_events"`
}

func (r *Records) validate() error {
	if r.MaxRecords < 0 || r.MaxRecords > math.MaxInt32 {
		return errors.New("max_records must be a number of records, such as 20000000")
	}
	switch ceiling := r.ModelOutputCeiling; {
	case ceiling != nil && !(*ceiling >= 0 && *ceiling <= 1):
		return errors.New("model_output_ceiling is a confidence, from 0 to 1")
	case r.AliveCap != nil && *r.AliveCap < 0 || r.EscalateAfterDenials < 0:
		return errors.New("alive_cap and escalate_after_denials cannot be negative")
	}
	return nil
}
