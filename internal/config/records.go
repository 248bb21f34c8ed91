package config

// Records is the section of that name.
type Records struct{}
