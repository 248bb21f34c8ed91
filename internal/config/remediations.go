package config

import (
	"errors"
	"fmt"
	"strings"
)

// Remediations lists the fixes that were made, each with its guard (J3).
type Remediations []Remediation

// Remediation is one fix. One without a test is a finding, not an error.
type Remediation struct {
	ID string `yaml:"id"`
	// Summary says what was fixed.
	Summary string `yaml:"summary"`
	// Protects names the check or clause that the fix belongs to.
	Protects string `yaml:"protects"`
	// Test names the regression tests, as their runner spells them.
	Test List `yaml:"test"`
}

func (r *Remediation) validate() error {
	if strings.TrimSpace(r.ID) == "" {
		return errors.New("give the remediation an id")
	}
	return nil
}

func (r *Remediations) validate() error {
	seen := map[string]bool{}
	for _, remediation := range *r {
		if seen[remediation.ID] {
			return fmt.Errorf("id %q appears twice", remediation.ID)
		}
		seen[remediation.ID] = true
	}
	return nil
}
