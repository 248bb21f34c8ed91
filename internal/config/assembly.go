package config

// Assembly is the section of that name.
type Assembly struct{}
