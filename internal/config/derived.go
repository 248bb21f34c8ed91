package config

// Derived names the vector index, where it is kept apart from the records (C4).
type Derived struct {
	// Index names listings of it, in any format of export.
	Index List `yaml:"index"`
	// IndexIDs names files that have one of its ids on each line.
	IndexIDs List `yaml:"index_ids"`
}
