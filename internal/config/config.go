// Package config reads wayaudit.yaml. It is strict: an unknown key is an error
// with its line and column. Each gate's section has a file of its own.
//
// The config is data from the audited party. It can run no command, and the
// runner lets it name no file outside the audited tree.
package config

// FileName is the config's name in the audited tree.
const FileName = "wayaudit.yaml"

// Version is the version of the file format.
const Version = 1

// Config is the whole file. The zero value is that of an absent file.
type Config struct {
	Version int    `yaml:"version"`
	System  System `yaml:"system"`
	Report  Report `yaml:"report"`

	// These keys stand in for the flags of the same names.
	Export   List   `yaml:"export"`
	Store    List   `yaml:"store"`
	Before   List   `yaml:"before"`
	Deleted  List   `yaml:"deleted"`
	Log      List   `yaml:"log"`
	Results  List   `yaml:"results"`
	Tests    List   `yaml:"tests"`
	Probes   List   `yaml:"probes"`
	Gate     List   `yaml:"gate"`
	Profile  string `yaml:"profile"`
	Strict   bool   `yaml:"strict"`
	Standard string `yaml:"standard"`

	// Exclude selects test data and other people's code: nothing in it is
	// taken for the system's own script, entry point, source or store.
	Exclude Globs `yaml:"exclude"`
	// Local repeats those paths of evidence that only some machines have, such as a store that git ignores.
	Local List `yaml:"local"`
	// ExportComplete declares that the export is the whole store, not one page of it.
	ExportComplete bool `yaml:"export_complete"`
	// Keys maps a key id to an Ed25519 public key.
	Keys map[string]string `yaml:"keys"`

	Mapping      Mapping      `yaml:"mapping"`
	Records      Records      `yaml:"records"`
	Derived      Derived      `yaml:"derived"`
	Erasure      Erasure      `yaml:"erasure"`
	Receipts     Receipts     `yaml:"receipts"`
	Recovery     Recovery     `yaml:"recovery"`
	Portability  Portability  `yaml:"portability"`
	Logging      Logging      `yaml:"logging"`
	Counters     Counters     `yaml:"counters"`
	Assembly     Assembly     `yaml:"assembly"`
	Layers       Layers       `yaml:"layers"`
	Quality      Quality      `yaml:"quality"`
	Artifact     Artifact     `yaml:"artifact"`
	Handlers     Handlers     `yaml:"handlers"`
	Scripts      Scripts      `yaml:"scripts"`
	Baseline     Baseline     `yaml:"baseline"`
	ReadOnly     ReadOnly     `yaml:"read_only"`
	Canon        Canon        `yaml:"canon"`
	Exceptions   Exceptions   `yaml:"exceptions"`
	Remediations Remediations `yaml:"remediations"`
	Controls     Controls     `yaml:"controls"`
}

// System describes the audited system for the report.
type System struct {
	Name           string `yaml:"name"`
	EmbeddingModel string `yaml:"embedding_model"`
	PolicyVersion  string `yaml:"policy_version"`
}

// Report is what the auditor says in their own words.
type Report struct {
	Author  string `yaml:"author"`
	Scope   string `yaml:"scope"`
	Opinion string `yaml:"opinion"`
}
