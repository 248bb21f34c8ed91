package config

// Exceptions is the section of that name.
type Exceptions struct{}
