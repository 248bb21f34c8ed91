package config

// Mapping is the section of that name.
type Mapping struct{}
