package wiring

import (
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/evidence/suite"
)

// TestTests reads its cases from testdata/tests. A test file with "dead" in its
// name must be found never to run, and no other. An empty one gets one plain test.
func TestTests(t *testing.T) {
	plain := map[lex.Language]string{lex.Python: "def test_a(): pass\n", lex.JavaScript: "test('a', () => {})\n", lex.Go: "package a\nfunc TestA(t *testing.T) {}\n"}
	for _, e := range examplesIn(t, "testdata/tests") {
		t.Run(e.title, func(t *testing.T) {
			var want, got []string
			for _, name := range sortedKeys(e.files) {
				if !suite.Named(name) {
					continue
				}
				if strings.TrimSpace(string(e.files[name].Data)) == "" {
					e.files[name].Data = []byte(plain[lex.LanguageOf(name)])
				}
				if strings.Contains(path.Base(name), "dead") {
					want = append(want, name)
				}
			}
			tests := repoOf(e.files).Tests(t.Context(), e.scope)
			for _, test := range tests.Unrun {
				got = append(got, test.Path)
			}
			if tests.Untraced != nil || tests.Files == 0 || !slices.Equal(got, want) {
				t.Errorf("of %d files %v never run (%v), want %v", tests.Files, got, tests.Untraced, want)
			}
		})
	}
}

func TestTestsWithNoPipelineAreNotJudged(t *testing.T) {
	files := fstest.MapFS{"Makefile": {Data: []byte("all:\n\tcc a.c\n")}, "test_a.py": {Data: []byte("def test_a(): pass\n")}}
	if tests := repoOf(files).Tests(t.Context(), Scope{}); !tests.NoPipeline || len(tests.Unrun) > 0 {
		t.Errorf("got %+v", tests)
	}
}
