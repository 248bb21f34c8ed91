package config

// Artifact is the section of that name.
type Artifact struct{}
