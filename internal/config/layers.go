package config

// Layers names the evidence of I15.
type Layers struct {
	// Queries are files or folders of diagnostic queries, beside those under --log.
	Queries List `yaml:"queries"`
	// File declares the layers, in the format of the standard's schemas/i_layers.json.
	File string `yaml:"file"`
}
