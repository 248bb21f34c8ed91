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
		"classes: []\n---\n- class: a":          "line 3: not an I14 catalogue",
		"classes: []\n---\nclasses: a":          "line 3: not an I14 catalogue",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestDocumentsAddUp(t *testing.T) {
	c, err := Parse([]byte("title: errors\n---\nclasses: [{class: a}]\n---\nclasses: [{class: b}]\nstandalone_handlers: [{id: h}]\n---\n"))
	if err != nil || len(c.Classes) != 2 || c.Classes[1].Line != 5 || len(c.Standalone) != 1 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestWaysToSayNo(t *testing.T) {
	for value, want := range map[string]bool{
		"no": false, "No": false, "OFF": false, `"false"`: false, "none": false, "0": false, "~": false, "yes": true, "true": true, "I11": true,
	} {
		c, err := Parse([]byte(strings.ReplaceAll("classes: [{class: a, reaction: {counter: V, handler: V, escalation_path: V}}]", "V", value)))
		if err != nil {
			t.Fatal(err)
		}
		if got := c.Classes[0]; got.Counter != want || (got.Handler != "") != want || got.Escalates != want {
			t.Errorf("%s: got %+v", value, got)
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
