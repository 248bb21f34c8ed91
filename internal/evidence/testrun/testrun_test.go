package testrun

import (
	"slices"
	"strings"
	"testing"
)

func TestLimits(t *testing.T) {
	for want, text := range map[string]string{
		"limit of 200 levels": "<testsuite><testcase>" + strings.Repeat("<a>", maxDepth),
		"limit of 16 MiB":     "<testsuite>" + strings.Repeat("x", maxItem+8192),
	} {
		if _, _, err := parse(strings.NewReader(text), "report"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want the %s", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`<testsuite><testcase classname="a.b" name="c[1]"><skipped/></testcase></testsuite>`)
	f.Add(`<?xml version="1.0" encoding="UTF-16"?><testsuites><testcase name="x"`)
	f.Add(`{"Action":"run","Test":"TestA/b"}` + "\r\n" + `{"Action":"skip","Package":"p","Test":"TestA/b"}`)
	f.Fuzz(func(t *testing.T, text string) {
		_, cases, _ := parse(strings.NewReader(text), "report")
		index := NewIndex(cases)
		for _, c := range cases {
			if !slices.Contains(index.Find(c.Name), c) {
				t.Errorf("%+v is not found by its own name", c)
			}
		}
	})
}
