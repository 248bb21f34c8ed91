package config

import (
	"errors"
	"strings"
)

// Controls lists the verification scripts, each with the test in which it fires (0.5a).
type Controls []Control

// Control is one script. One without a test is a finding, not an error.
type Control struct {
	Script string `yaml:"script"`
	// Fault says what the test plants.
	Fault string `yaml:"fault"`
	// Test names the tests that expect the script to fire, as their runner spells them.
	Test List `yaml:"test"`
}

func (c *Control) validate() error {
	if strings.TrimSpace(c.Script) == "" || strings.TrimSpace(c.Fault) == "" {
		return errors.New("give the control a script, and the fault that its test plants")
	}
	return nil
}
