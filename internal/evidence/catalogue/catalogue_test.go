package catalogue

import (
	"strings"
	"testing"
)

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		``:                                      `the key "classes"`,
		`[]`:                                    `the key "classes"`,
		`{"classes": {}}`:                       `the key "classes"`,
		"classes:\n- secret":                    "line 2: a class must be a mapping",
		"classes:\n- owner: x":                  "line 2: a class needs its name",
		"classes:\n- {class: a, class: b}":      "appears twice",
		"classes: []\nstandalone_handlers: one": "line 2: standalone_handlers must be a list",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"classes": [{"class": "a", "reaction": {"handler": "h", "escalation_path": {"target": "owner"}}}]}`)
	f.Add("classes: [&a {class: a, reaction: counter}, *a]\nstandalone_handlers: [{id: h, handles: a}]")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse([]byte(text))
		if err != nil {
			return
		}
		for _, class := range c.Classes {
			if class.Name == "" || class.Line < 1 {
				t.Errorf("class %+v has no name or line", class)
			}
		}
	})
}
