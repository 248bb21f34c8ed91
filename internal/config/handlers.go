package config

// Handlers says where the I14 catalogue is.
type Handlers struct {
	// Catalogue is a JSON or YAML file; the default is schemas/i_handlers.json.
	Catalogue string `yaml:"catalogue"`
}
