package config

import (
	"errors"
	"fmt"
	"strings"
)

// ReadOnly configures the gate read-only.
type ReadOnly struct {
	Volatile []Volatile `yaml:"volatile"`
}

// Volatile declares paths that the live system changes by itself during an audit.
type Volatile struct {
	// Path is a glob over paths as the report spells them. A folder covers all that is below it.
	Path    string `yaml:"path"`
	Reason  string `yaml:"reason"`
	Owner   string `yaml:"owner"`
	Expires Expiry `yaml:"expires"`
}

func (v *Volatile) validate() error {
	switch {
	case v.Path == "" || !isGlob(v.Path):
		return fmt.Errorf("give a path or a glob, as in path: data/*.log, with at most %d pairs of braces", maxBraces)
	case strings.TrimSpace(v.Reason) == "":
		return errors.New("give a reason")
	}
	return nil
}
