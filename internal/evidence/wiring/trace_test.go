package wiring

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// A file under testdata holds cases. Each starts with "== title" and holds
// files, each under "-- name". A script's name says what must be found:
// check_live… is reached, check_maybe… is in doubt and check_dead… is not reached.
// A line "-- a b c" makes several files with the same text.
type example struct {
	title string
	files fstest.MapFS
	scope Scope
}

func examplesIn(t testing.TB, dir string) (all []example) {
	t.Helper()
	names, err := filepath.Glob(dir + "/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range strings.Split("\n"+string(text), "\n== ")[1:] {
			sections := strings.Split(part+"\n", "\n-- ")
			title, entries, _ := strings.Cut(strings.TrimSpace(sections[0]), "\nfrom ")
			e := example{stem(filepath.Base(name)) + "/" + title, fstest.MapFS{}, Scope{EntryPoints: strings.Fields(entries)}}
			for _, section := range sections[1:] {
				head, body, _ := strings.Cut(section, "\n")
				for file := range strings.FieldsSeq(head) {
					e.files[file] = &fstest.MapFile{Data: []byte(body + "\n")}
				}
			}
			all = append(all, e)
		}
	}
	return all
}

func repoOf(files fstest.MapFS) Repo { return Repo{files, sortedKeys(files)} }

func TestTrace(t *testing.T) {
	for _, e := range examplesIn(t, "testdata") {
		t.Run(e.title, func(t *testing.T) {
			g, err := repoOf(e.files).Trace(t.Context(), e.scope)
			if err != nil || len(g.Scripts) == 0 {
				t.Fatalf("traced %+v: %v", g, err)
			}
			for _, script := range g.Scripts {
				found := "dead"
				if script.Live() {
					found = "live"
				} else if script.Doubt != nil {
					found = "maybe"
				}
				if !strings.Contains(path.Base(script.Path), found) {
					t.Errorf("%s is %s: %+v", script.Path, found, script.Chain)
				}
			}
		})
	}
}

func TestNothingIsReadWithoutScripts(t *testing.T) {
	// The file system is empty, so any read would fail.
	repo := Repo{fstest.MapFS{}, []string{"Makefile", "check_test.go", "checks.py", "package.json"}}
	if g, err := repo.Trace(t.Context(), Scope{}); err != nil || len(g.Scripts) > 0 {
		t.Errorf("traced %+v: %v", g, err)
	}
}

func TestUnreadableEntryPointIsAnError(t *testing.T) {
	repo := Repo{fstest.MapFS{}, []string{"Makefile", "check_a.py"}}
	if _, err := repo.Trace(t.Context(), Scope{}); err == nil || !strings.Contains(err.Error(), "Makefile") {
		t.Errorf("got %v, want an error that names the file", err)
	}
}

// TestRunawayInputEnds gives each reader text that would expand or nest without bound.
func TestRunawayInputEnds(t *testing.T) {
	for name, text := range map[string]string{
		"Makefile":             "A := x\n" + strings.Repeat("A := $(A)$(A)\n", 80) + "include Makefile\nB = $(B)\nall:\n\t$(MAKE) all$(A) $(B)\n%:%.x\n\ttrue\n",
		"justfile":             "import 'justfile'\na := a + a\nx:\n  just x {{a}}\n",
		".githooks/pre-commit": "a=x\n" + strings.Repeat("a=$a$a\n", 80) + "f() { f; f; }; f\n. .githooks/pre-commit\n$0 $1 $1 x\n",
		".githooks/pre-push":   strings.Repeat("$(", 100_000),
		"noxfile.py":           "import subprocess\ndef f(a):\n  return f(a) + f(a)\nsubprocess.run(f(1))\n" + strings.Repeat("([", 100_000),
		".gitlab-ci.yml":       "include: .gitlab-ci.yml\na: &a {extends: a, <<: *a, script: &b [*b, !reference [a, script]]}\n",
	} {
		t.Run(name, func(t *testing.T) {
			g, err := repoOf(fstest.MapFS{name: {Data: []byte(text)}, "check_a.py": {}}).Trace(t.Context(), Scope{})
			if err == nil && g.Scripts[0].Live() || err != nil && !strings.Contains(err.Error(), "limit") {
				t.Errorf("traced %+v: %v", g, err)
			}
		})
	}
}

func FuzzTrace(f *testing.F) {
	for _, e := range examplesIn(f, "testdata") {
		for name, file := range e.files {
			if len(file.Data) > 2 {
				f.Add(name, file.Data)
			}
		}
	}
	f.Fuzz(func(t *testing.T, name string, text []byte) {
		if name = path.Clean(name); isGlob(name) || strings.ContainsAny(name, `:{\`) || !filepath.IsLocal(name) || name == "." {
			t.Skip()
		}
		repo := repoOf(fstest.MapFS{name: {Data: text}, "tools/check_a.py": {}})
		if g, err := repo.Trace(t.Context(), Scope{EntryPoints: []string{name}}); err == nil && len(g.Scripts) == 0 {
			t.Error("the script is missing from the graph")
		}
		_, _ = repo.Survey([]string{"run"}, nil, true) // must not panic; a name that cannot be opened is an error
	})
}

func TestAFileTooLargeToParseIsSearchedForNames(t *testing.T) {
	g, err := repoOf(fstest.MapFS{
		"Makefile":   {Data: []byte("all:\n\tnode bundle.js a\n\tnode bundle.js b\n")},
		"bundle.js":  {Data: []byte(strings.Repeat("a()\n", maxParsed/4) + "run('check_a.sh')\n")},
		"check_a.sh": {}, "check_b.sh": {},
	}).Trace(t.Context(), Scope{})
	if err != nil || g.Scripts[0].Doubt == nil || g.Scripts[1].Chain != nil || len(g.Unparsed) != 1 {
		t.Errorf("traced %+v: %v", g, err)
	}
}

// TestMoreModulesThanCores has each module import the next few, so that some are read ahead and some are waited for.
func TestMoreModulesThanCores(t *testing.T) {
	files := fstest.MapFS{"noxfile.py": {Data: []byte("import m0\n")}, "m300.py": {Data: []byte("import check_a\n")}, "check_a.py": {}}
	for i := range 300 {
		files[fmt.Sprintf("m%d.py", i)] = &fstest.MapFile{Data: fmt.Appendf(nil, "import m%d, m%d\n", 2*i+1, 2*i+2)}
	}
	g, err := repoOf(files).Trace(t.Context(), Scope{})
	if err != nil || !g.Scripts[0].Live() || len(g.Scripts[0].Chain) != 11 {
		t.Errorf("traced %+v: %v", g, err)
	}
}
