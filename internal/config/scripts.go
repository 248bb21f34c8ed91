package config

// Scripts is the section of that name.
type Scripts struct{}
