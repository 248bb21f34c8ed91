package config

// Portability names the evidence of a round trip (P7).
type Portability struct {
	// Reexport is what a fresh instance exported after importing the audit's export.
	Reexport List `yaml:"reexport"`
}
