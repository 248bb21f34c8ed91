package config

import (
	"errors"
	"fmt"

	"gopkg.in/yaml.v3"
)

// Counters declares the class counters. Their values are kept as written, since
// a bad declaration is a finding and not a fault of the config.
type Counters struct {
	// File has declarations in the format of the standard's schemas/i_counters.json.
	File string   `yaml:"file"`
	I10  *Counter `yaml:"I10"`
	I11  *Counter `yaml:"I11"`
	I12  *Counter `yaml:"I12"`
}

// Counter is the declaration of one class counter.
type Counter struct {
	Threshold string `yaml:"threshold"`
	Window    Window `yaml:"window"`
	Key       string `yaml:"key"`
	Action    string `yaml:"action"`

	WorkSink       string `yaml:"work_sink"`
	AlertSink      string `yaml:"alert_sink"`
	RepeatSchedule string `yaml:"repeat_schedule"`
}

// Window is a counter's window. Glued holds one that is written as a single value.
type Window struct{ Type, Size, Glued string }

// UnmarshalYAML accepts a single value too, for the gate to report.
func (w *Window) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		w.Glued = node.Value
		return nil
	}
	var parts map[string]string
	if node.Decode(&parts) != nil {
		return errors.New("must be a mapping with type and size")
	}
	for key := range parts {
		if key != "type" && key != "size" {
			return fmt.Errorf("has the unknown key %q; use type and size", key)
		}
	}
	w.Type, w.Size = parts["type"], parts["size"]
	return nil
}
