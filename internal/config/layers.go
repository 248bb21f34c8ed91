package config

// Layers is the section of that name.
type Layers struct{}
