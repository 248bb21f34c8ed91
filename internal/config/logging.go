package config

// Logging is the section of that name.
type Logging struct{}
