package config

// Canon configures `wayaudit canon`.
type Canon struct {
	// DenyNames are personal names that no tracked file may hold.
	DenyNames List `yaml:"deny_names"`
}
