package config

// Canon is the section of that name.
type Canon struct{}
