package config

// Remediations is the section of that name.
type Remediations struct{}
