package config

import (
	"fmt"
	"math"
)

// Logging says how the logs are spelled and kept.
type Logging struct {
	// Fields maps our name of a field to its dotted path in the log.
	Fields map[string]string `yaml:"fields"`
	// Events maps the log's name of an event to ours.
	Events map[string]string `yaml:"events"`

	// CriticalLoggers names the loggers of the critical areas (I10).
	CriticalLoggers List `yaml:"critical_loggers"`

	RetentionMonths *float64 `yaml:"retention_months"`
	// Regulated declares a regulated tenant, and WORM a write-once lock on the logs.
	Regulated bool `yaml:"regulated"`
	WORM      bool `yaml:"worm"`
	Chain     `yaml:",inline"`
}

func (l *Logging) validate() error {
	if l.RetentionMonths != nil && math.IsNaN(*l.RetentionMonths) {
		return fmt.Errorf("retention_months must be a number, not %v", *l.RetentionMonths)
	}
	return nil
}
