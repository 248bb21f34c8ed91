package config

// Recovery is the section of that name.
type Recovery struct{}
