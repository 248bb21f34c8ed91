package config

// Baseline is the section of that name.
type Baseline struct{}
