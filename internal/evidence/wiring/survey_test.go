package wiring

import (
	"testing"
	"testing/fstest"
)

func TestSurveyLeavesOutTestsAndImports(t *testing.T) {
	for _, tt := range []struct {
		file, text string
		want       bool
	}{
		{"app.py", "def retry(): pass", true},
		{"latest.py", "from lib import retry\n@retry\ndef call(): pass", true},
		{"app.py", "from lib import (\n  other,\n  retry,\n)\n__all__ = ['retry']", false},
		{"app.py", "try:\n    import retry\nexcept ImportError:\n    pass", false},
		{"test_app.py", "def retry(): pass", false},
		{"tests/helpers.py", "def retry(): pass", false},
		{"app.ts", "import { retry } from './lib'\nexport { retry } from './lib'", false},
		{"app.ts", "import { retry } from './lib'\nretry(call)", true},
		{"app.ts", "export function retry() {}", true},
		{"app.js", "const { retry } = require('./lib')", false},
		{"app.js", "import('./lib').then(lib => lib.retry())", true},
		{"app.spec.js", "retry()", false},
		{"app.go", "package app\nimport (\n\tretry \"example.com/x\"\n)\n", false},
		{"app.go", "package app\nimport \"os\"\nfunc retry() {}\n", true},
		{"app_test.go", "package app\nfunc retry() {}\n", false},
		{"App.java", "import static lib.Net.retry;", false},
		{"App.java", "void retry() {}", true},
		{"AppTest.java", "void retry() {}", false},
		{"app.rs", "pub use net::retry;\n#[cfg(test)]\nmod tests { fn retry() {} }", false},
	} {
		s, err := Repo{fstest.MapFS{tt.file: {Data: []byte(tt.text)}}, []string{tt.file}}.Survey([]string{"retry"}, nil, false)
		if err != nil || s.Has["retry"] != tt.want {
			t.Errorf("%s with %q: got %+v, %v", tt.file, tt.text, s, err)
		}
	}
}
