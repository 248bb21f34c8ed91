package tally

import "testing"

func TestFiles(t *testing.T) {
	names := []string{"a.py", "own.py", "src/b.py", "src/deep/c.py", "src/d.go"}
	for glob, want := range map[string]int{"*.py": 1, "**/*.py": 3, "./src/*": 2, "src/**": 3, "**/deep/*.py": 1, "**/*.{py,go}": 4} {
		if got := NewFiles(glob, "own.py").Among(names...); got != want {
			t.Errorf("%s matches %d, want %d", glob, got, want)
		}
	}
}

func TestEntries(t *testing.T) {
	text := []byte(`{"a/b": [[1, 2, 3]], "~": {"x": 1}, "n": 7}`)
	for pointer, want := range map[string]int{"": 3, "/a~1b/0": 3, "/~0": 1, "/a~1b/1": 0, "/a~1b/-1": 0, "/absent/0": 0} {
		if got, err := Entries(text, pointer); got != want || err != nil {
			t.Errorf("%q has %d entries (%v), want %d", pointer, got, err, want)
		}
	}
	if _, err := Entries(text, "/n"); err == nil {
		t.Error("a number has entries")
	}
}
