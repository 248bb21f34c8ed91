package config

// Portability is the section of that name.
type Portability struct{}
