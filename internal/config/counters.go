package config

// Counters is the section of that name.
type Counters struct{}
