package tree

import "testing"

func TestGlobSelectsAPathOrAFolderAboveIt(t *testing.T) {
	for _, c := range []struct {
		glob, name string
		want       bool
	}{
		{"tools", "tools/a/b.py", true},
		{"./tools/", "tools/b.py", true},
		{"tools", "toolshed/b.py", false},
		{"**/testdata", "a/testdata/b.py", true},
		{"*.py", "tools/b.py", false},
		{"app/[id]", "app/[id]/b.ts", true},
		{"app/[id]", "app/i/b.ts", true},
		{".", "b.py", false},
	} {
		if got := Matches(c.glob, c.name); got != c.want {
			t.Errorf("Matches(%q, %q) = %v, want %v", c.glob, c.name, got, c.want)
		}
	}
}

func TestMatches(t *testing.T) {
	for glob, want := range map[string]bool{"data": true, "./data/": true, "data/**": true, "**/*.log": true, "*.log": false, "dat": false, ".": false} {
		if Matches(glob, "data/a/b.log") != want {
			t.Errorf("%s: want %v", glob, want)
		}
	}
}
