package config

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/suggest"
)

// Logging says how the logs are spelled and kept.
type Logging struct {
	// Fields maps our name of a field to its dotted path in the log.
	Fields map[string]string `yaml:"fields"`
	// Events maps the log's name of an event to ours.
	Events map[string]string `yaml:"events"`

	RetentionMonths *float64 `yaml:"retention_months"`
	// Regulated declares a regulated tenant, and WORM a write-once lock on the logs.
	Regulated bool `yaml:"regulated"`
	WORM      bool `yaml:"worm"`
	Chain     `yaml:",inline"`
}

func (l *Logging) validate() error {
	for _, name := range slices.Sorted(maps.Keys(l.Fields)) {
		if _, known := telemetry.FieldNamed(name); !known {
			return fmt.Errorf("unknown field %q; %s", name, suggest.Hint(name, telemetry.FieldNames()))
		}
	}
	for _, name := range slices.Sorted(maps.Values(l.Events)) {
		if !slices.Contains(telemetry.Events, name) {
			return fmt.Errorf("unknown event %q; %s", name, suggest.Hint(name, telemetry.Events))
		}
	}
	if l.RetentionMonths != nil && math.IsNaN(*l.RetentionMonths) {
		return fmt.Errorf("retention_months must be a number, not %v", *l.RetentionMonths)
	}
	return nil
}
