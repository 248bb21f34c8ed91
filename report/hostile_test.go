package report

import (
	"encoding/json"
	"encoding/xml"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

var hostileNames = []string{
	`<script>alert(1)</script><img src=x onerror="alert(1)">`,
	"\x1b[2J\x1b]8;;x\x07\u009b31m\r\x00\u202e",
	"::error::forged\n::stop-commands::x%0A::warning::y ##[error]z",
	"  ::add-mask::x",
	"a|b\n# heading\n[link](x) ![image](x) `code` **bold** _em_ ~~gone~~ $x$ \\| &amp; http://example.invalid www.example.invalid",
	"]]></failure></testcase>&\ufffe\xff\"'",
	"javascript:alert(1),title=forged",
}

// FuzzNamesStayText compares each format with the one that a harmless name
// gives: whatever the name, the structure must be the same.
func FuzzNamesStayText(f *testing.F) {
	for _, name := range hostileNames {
		f.Add(name)
	}
	harmless := reportNaming("name")
	structure := map[string]*regexp.Regexp{
		"text":     regexp.MustCompile(`(?m)\n|^\s*::|##\[`),
		"brief":    regexp.MustCompile(`(?m)^\s*::|##\[|^\s*(FAIL|FLAG|GATE|Next:)`),
		"github":   regexp.MustCompile(`(?m)\n|^\s*::\w+|##\[`),
		"html":     regexp.MustCompile(`<[^\s>]*`),
		"junit":    regexp.MustCompile(`<[^\s>]*`),
		"markdown": regexp.MustCompile("[\n<|*`\\[~$]|://|www\\.|\\b_"),
	}
	markdownEscape := regexp.MustCompile(`\\.`)
	f.Fuzz(func(t *testing.T, name string) {
		if strings.TrimSpace(name) == "" {
			t.Skip("an empty name is left out")
		}
		hostile := reportNaming(name)
		for format, marks := range structure {
			got, want := render(t, format, hostile), render(t, format, harmless)
			if !utf8.ValidString(got) || strings.ContainsFunc(got, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
				t.Errorf("%s holds a control character: %q", format, got)
			}
			if format == "markdown" {
				got, want = markdownEscape.ReplaceAllString(got, "x"), markdownEscape.ReplaceAllString(want, "x")
			}
			if !slices.Equal(marks.FindAllString(got, -1), marks.FindAllString(want, -1)) {
				t.Errorf("the name changed the structure of %s:\n%s", format, got)
			}
		}
		if regexp.MustCompile(`(?m)^::.*%0[AD]`).MatchString(render(t, "github", hostile)) {
			t.Error("an annotation has a line break that the runner would decode")
		}
		if err := xml.Unmarshal([]byte(render(t, "junit", hostile)), new(junitSuites)); err != nil {
			t.Errorf("junit: %v", err)
		}
		var log sarifLog
		if err := json.Unmarshal([]byte(render(t, "sarif", hostile)), &log); err != nil {
			t.Fatal(err)
		}
		for _, result := range log.Runs[0].Results {
			uri := result.Locations[0].Physical.Artifact.URI
			if u, err := url.Parse(uri); !strings.HasPrefix(name, "//") && (err != nil || u.Scheme != "" || u.Path != name) {
				t.Errorf("the location %q is not the path %q: %v", uri, name, err)
			}
		}
	})
}

func TestPlain(t *testing.T) {
	for name, want := range map[string]string{
		"память/ノート 1.md": "память/ノート 1.md",
		"test.py::test_x": "test.py::test_x",
		"a\nb\x1b\xff":    `a\nb\x1b\xff`,
		"\u202eexe":       `\u202eexe`,
		"::error::x":      `\x3a:error::x`,
	} {
		if got := Plain(name); got != want {
			t.Errorf("Plain(%q) = %q, want %q", name, got, want)
		}
	}
}
