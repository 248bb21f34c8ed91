package config

import (
	"slices"
	"strings"
	"testing"
)

var badConfigs = map[string]string{
	"version: 1\nexprot: a":             `c.yaml:2:1: unknown key "exprot"; did you mean "export"?`,
	"system:\n  zzzzzz: a":              `c.yaml:2:3: unknown key "zzzzzz"; use one of name, embedding_model`,
	"strict: maybe":                     `c.yaml:1:9: "strict" must be true or false`,
	"export: {a: b}":                    `c.yaml:1:9: "export" must be a text or a list of texts`,
	"system: [a]":                       `c.yaml:1:9: "system" must be a mapping`,
	"export: a\nexport: b":              `c.yaml:2:1: key "export" appears twice`,
	"recovery: {drilled_at: 3/4/2026}":  `c.yaml:1:11: "recovery": drilled_at must be a date`,
	"export: a\n---\nstrict: true":      "second YAML document",
	"later: 1\nversion: 2":              "version 2 is newer",
	"system:\n\tname: a":                "c.yaml: line 2",
	"system: &a {<<: *a}":               "use fewer aliases",
	"quality: {runs: [{<<: {nam: a}}]}": `unknown key "nam"`,
}

func TestParseNamesThePlace(t *testing.T) {
	for text, want := range badConfigs {
		if _, err := Parse("c.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want %q", text, err, want)
		}
	}
}

func TestParseTakesFilesAsPeopleTypeThem(t *testing.T) {
	c, err := Parse("c.yaml", []byte("---\r\nexport: a.json\r\nlog: [b, c]\r\nstore:\r\nsystem: {policy_version: 1.10}\r\n"))
	if err != nil || !slices.Equal(c.Export, List{"a.json"}) || len(c.Log) != 2 || c.Store != nil || c.System.PolicyVersion != "1.10" {
		t.Errorf("got %+v, %v", c, err)
	}
	if _, err := Parse("c.yaml", []byte("# nothing yet\n")); err != nil {
		t.Errorf("a file of comments: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for text := range badConfigs {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse("c.yaml", []byte(text)); err != nil && !strings.HasPrefix(err.Error(), "c.yaml:") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
