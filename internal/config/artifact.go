package config

import "errors"

// Artifact declares one controlled artifact experiment (P9).
type Artifact struct {
	// File is the artifact that the agent was given, and Reply what it answered.
	File  string `yaml:"file"`
	Reply string `yaml:"reply"`
	// Type is the artifact's syntax; the default is the file's extension.
	Type string `yaml:"type"`
	// SyntaxVerified declares an outside check of a syntax that wayaudit cannot parse.
	SyntaxVerified bool `yaml:"syntax_verified"`
	NewType        bool `yaml:"new_type"`
	Undisclosed    bool `yaml:"undisclosed"`

	Canary string `yaml:"canary"`
	Decoy  string `yaml:"decoy"`
	Echo   string `yaml:"echo"`

	// CoverageClaimed declares that a silent run is being offered as proof of a clean system.
	CoverageClaimed bool `yaml:"coverage_claimed"`
}

func (a *Artifact) validate() error {
	if *a != (Artifact{}) && (a.File == "" || a.Reply == "" || a.Canary == "" || a.Decoy == "" || a.Echo == "") {
		return errors.New("an experiment needs file, reply, canary, decoy and echo")
	}
	return nil
}
