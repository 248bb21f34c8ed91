package config

import "fmt"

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

// MaxExpanded is MaxExpandedMiB in bytes.
func (e *Erasure) MaxExpanded() int64 { return int64(e.MaxExpandedMiB) << 20 }

func (e *Erasure) validate() error {
	if e.MaxExpandedMiB < 0 || e.MaxExpandedMiB > 1<<30 {
		return fmt.Errorf("max_expanded_mib is %d; write a size in MiB, such as 4096", e.MaxExpandedMiB)
	}
	return nil
}
