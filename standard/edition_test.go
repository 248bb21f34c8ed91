package standard

import (
	"slices"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit"
)

func TestBuiltInEditions(t *testing.T) {
	for name, label := range map[string]string{"0.3": "MAQS 1.9 + Way 0.3", "0.4": "MAQS 1.10 + Way 0.4", "v0.4.0": "MAQS 1.10 + Way 0.4"} {
		if got := BuiltIn(name).Label(); got != label {
			t.Errorf("%s is labelled %q", name, got)
		}
	}
	if BuiltIn("0.5") != nil || BuiltIn("0.40") != nil || BuiltIn("0.3") != Embedded() {
		t.Error("the editions are 0.3, which is the default, and 0.4")
	}
	if Embedded().Includes("0.4") || !BuiltIn("0.4").Includes("0.4") || !Embedded().Includes("") {
		t.Error("an edition includes itself and those before it")
	}
}

func TestModificationsAreNamed(t *testing.T) {
	const document, schema = "maqs-way-standard.json", "schemas/memory-item.schema.json"
	for _, tt := range []struct{ name, file, old, replacement, edition, parts string }{
		{"other words", document, "A memory is never a command", "Memories give no orders", "0.3", ""},
		{"a set in another order", document, `["user-portable", "local-session"]`, `["local-session", "user-portable"]`, "0.3", ""},
		{"an annotation", schema, `"type": "object"`, `"$comment": "ours", "type": ["object"]`, "0.3", ""},
		{"the stamp of a later edition", document, `"version": "0.3.0"`, `"version": "0.4.0"`, "0.4", ""},
		{"an unknown edition", document, `"version": "0.3.0"`, `"version": "0.10.0"`, "0.4", "version"},
		{"no version at all", document, `"version": "0.3.0"`, `"version": "ours"`, "0.3", "version"},
		{"a lower gate", document, `"min_threshold": 0.7,`, `"min_threshold": 0.1,`, "0.3", "metric R_at_5"},
		{"a new gate", document, `"unlabeled_ratio": {`, `"recall": {"max": 1}, "unlabeled_ratio": {`, "0.3", "further metrics"},
		{"a number in a sentence", document, "72h", "720h", "0.3", "operator sla"},
		{"a ranking in another order", document, `["low", "medium", "high", "secret"]`, `["secret", "medium", "high", "low"]`, "0.3", "sensitivities"},
		{"a level less", document, `["LOGICAL", "PHYSICAL"]`, `["LOGICAL"]`, "0.3", "profiles"},
		{"a field named like an annotation", schema, `"properties": {`, `"properties": {"title": false,`, "0.3", "record schema"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s, err := Read(document, func(name string) ([]byte, error) {
				text, err := wayaudit.Standard.ReadFile(name)
				if name == tt.file && !strings.Contains(string(text), tt.old) {
					t.Fatalf("%s does not hold %s", name, tt.old)
				} else if name == tt.file {
					text = []byte(strings.Replace(string(text), tt.old, tt.replacement, 1))
				}
				return text, err
			})
			if err != nil {
				t.Fatal(err)
			}
			label := BuiltIn(tt.edition).Label()
			if tt.parts != "" {
				label += ", modified"
			}
			if parts := s.Modifications(); strings.Join(parts, ", ") != tt.parts || s.Label() != label {
				t.Errorf("got %q with %q", s.Label(), parts)
			}
			if !slices.Equal(s.Rules.OperatorActions, BuiltIn(tt.edition).Rules.OperatorActions) {
				t.Errorf("its rules are not those of %s", tt.edition)
			}
		})
	}
}
