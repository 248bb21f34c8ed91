package config

// Quality is the section of that name.
type Quality struct{}
