package config

// Receipts is the section of that name.
type Receipts struct{}
