package config

// Handlers says where the I14 catalogue is.
type Handlers struct {
	// Catalogue is a JSON or YAML file; the default is schemas/i_handlers.json.
	Catalogue string `yaml:"catalogue"`
	// Exclude holds globs of files that are not the system's own source.
	Exclude List `yaml:"exclude"`
}

func (h *Handlers) validate() error { return validateTreeGlobs(h.Exclude) }
