package config

// Erasure adjusts the search for what is left of deleted memories.
type Erasure struct {
	// Replicas are the exports of replicas. They are searched, but do not show what was deleted.
	Replicas List `yaml:"replicas"`
	// Copies are backups, caches and other files that are searched like a store, and prove nothing about it.
	Copies List `yaml:"copies"`
	// CompareAll compares the deleted vectors with every survivor, however long that takes.
	CompareAll bool `yaml:"compare_all"`
	// MaxExpandedMiB raises or lowers the size to which any archive in a store may expand.
	MaxExpandedMiB int `yaml:"max_expanded_mib"`
}
