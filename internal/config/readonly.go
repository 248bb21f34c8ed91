package config

// ReadOnly is the section of that name.
type ReadOnly struct{}
