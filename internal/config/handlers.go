package config

// Handlers is the section of that name.
type Handlers struct{}
