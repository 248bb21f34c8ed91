package config

// Erasure is the section of that name.
type Erasure struct{}
