package tree

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// shell runs a script in a new folder, away from the user's git settings, and returns the folder.
func shell(t *testing.T, script string) string {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	dir := t.TempDir()
	run(t, dir, script)
	return dir
}

func run(t *testing.T, dir, script string) string {
	t.Helper()
	for _, program := range []string{"sh", "git"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	cmd := exec.Command("sh", "-ec", script)
	cmd.Dir = dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") }), "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func opened(t *testing.T, open func(string) (*Tree, error), dir string) (*Tree, []string) {
	t.Helper()
	tree, err := open(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { tree.Close() })
	files, err := tree.Files()
	if err != nil {
		t.Fatal(err)
	}
	return tree, files
}

func TestFilesAreThoseThatGitLists(t *testing.T) {
	dir := shell(t, `git init -q
		mkdir -p build/kept logs/deep src/gen a/x/y docs "$HOME/.config/git" .git/info
		touch build/out build/kept/tracked logs/keep logs/other logs/deep/keep src/gen/a.go src/main.go src/x.tmp x.tmp \
			a/x/y/z a/z b1 bz '{a,b}' '#c' 'sp ' n7 docs/a.md docs/b.md docs/x.tmp private editor.swp
		printf '%s\r\n' build/ 'logs/**' '!logs/keep' '*.tmp' '!docs' 'a/**/z' 'b[!0-9]' '{a,b}' '\#c' 'sp\ ' 'n[[:digit:]]  ' /docs/a.md >.gitignore
		printf '%s\n' /gen '!x.tmp' >src/.gitignore
		echo private >.git/info/exclude
		echo '*.swp' >"$HOME/.config/git/ignore"
		git add -f build/kept/tracked`)
	for _, sub := range []string{".", "src", "build"} {
		want := strings.Fields(run(t, filepath.Join(dir, sub), "git ls-files -co --exclude-standard"))
		slices.Sort(want)
		if _, got := opened(t, Open, filepath.Join(dir, sub)); !slices.Equal(got, want) {
			t.Errorf("in %s: got %q, want %q", sub, got, want)
		}
	}
	tree, _ := opened(t, Open, dir)
	for name, want := range map[string]bool{"build/new/report": true, "build/kept/tracked": false, "src/x.tmp": false, ".git/x.tmp": false} {
		if got, err := tree.Ignored(name); got != want || err != nil {
			t.Errorf("Ignored(%s) = %v, %v", name, got, err)
		}
	}
	// A folder that the repository ignores whole is audited as a plain one.
	if tree, files := opened(t, Open, filepath.Join(dir, "logs", "deep")); tree.Git != nil || len(files) != 1 {
		t.Errorf("an ignored folder lists %q", files)
	}
}

const history = `mkdir sub; echo one >a; echo two >sub/b; git add .; git commit -qm first
	echo changed >a; git commit -qam second; git commit -q --allow-empty -m third
	echo unreachable | git hash-object -w --stdin
	`

func TestEveryLayoutReadsTheSame(t *testing.T) {
	for name, script := range map[string]string{
		"loose":        "git init -q; " + history,
		"packed":       "git init -q; " + history + "git gc -q",
		"sha256":       "git init -q --object-format=sha256; " + history,
		"maintained":   "git init -q; " + history + "git maintenance run --task=loose-objects; git prune-packed",
		"split index":  "git init -q; " + history + "git update-index --split-index",
		"index v4":     "git init -q; " + history + "git update-index --index-version 4",
		"sparse":       "git init -q; " + history + "git sparse-checkout set other",
		"sparse index": "git init -q; " + history + "git sparse-checkout set --sparse-index other",
		"alternates":   "git init -q ../o; (cd ../o; " + history + "); git clone -q --shared ../o .",
		"worktree":     "git init -q ../o; cd ../o; " + history + "git worktree add -q ../tree",
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(shell(t, "mkdir tree; cd tree; "+script), "tree")
			for _, open := range []func(string) (*Tree, error){Open, OpenStaged} {
				tree, files := opened(t, open, dir)
				if text, err := fs.ReadFile(tree.FS, "sub/b"); !slices.Equal(files, []string{"a", "sub/b"}) || string(text) != "two\n" {
					t.Errorf("files %q, sub/b is %q, %v", files, text, err)
				}
				var messages []string
				err := tree.History([]string{"a"}, 10, func(r Revision) bool {
					messages = append(messages, strings.TrimSpace(r.Message))
					return true
				})
				if err != nil || !slices.Equal(messages, []string{"second", "first"}) {
					t.Errorf("history %q, %v", messages, err)
				}
				past, err := tree.Ancestry(t.Context(), []string{"a"}, 10)
				if err != nil || len(past.Ancestors) != 2 || !slices.Equal(past.Heads, []int{1}) || !slices.Equal(past.Ancestors[1].Parents, []int{0}) {
					t.Errorf("ancestry %+v, %v", past, err)
				}
				found := false
				err = tree.Git.Objects(context.Background(), func(o Object) error {
					text, err := io.ReadAll(o)
					found = found || string(text) == "unreachable\n"
					return err
				})
				if err != nil || !found {
					t.Errorf("unreachable blob found: %v, %v", found, err)
				}
			}
		})
	}
}

func TestHistoryCutShort(t *testing.T) {
	dir := shell(t, "git init -q o; cd o; "+history+`git clone -q --depth 2 "file://$PWD" ../shallow`)
	for sub, limit := range map[string]int{"shallow": 10, "o": 2} {
		tree, _ := opened(t, Open, filepath.Join(dir, sub))
		if err := tree.History([]string{"a"}, limit, func(Revision) bool { return true }); !errors.Is(err, ErrCutShort) {
			t.Errorf("%s: %v", sub, err)
		}
		if past, err := tree.Ancestry(t.Context(), []string{"a"}, limit); err != nil || !errors.Is(past.Cut, ErrCutShort) || !past.Ancestors[0].Cut {
			t.Errorf("%s: ancestry %+v, %v", sub, past, err)
		}
	}
}

func TestNoConfiguredCommandRuns(t *testing.T) {
	dir := shell(t, "mkdir tree; cd tree; git init -q --object-format=sha256; "+history+`
		printf '#!/bin/sh\ntouch "%s/../ran"\n' "$PWD" >../trap; chmod +x ../trap
		echo '* filter=x diff=x' >.git/info/attributes
		rm -f .git/objects/$(git rev-parse HEAD:sub/b | sed 's,..,&/,')
		for key in core.fsmonitor core.pager core.alternateRefsCommand filter.x.clean filter.x.smudge diff.external diff.x.textconv remote.origin.uploadpack
		do git config $key "$PWD/../trap"; done
		git config remote.origin.url "$PWD"; git config remote.origin.promisor true; git config protocol.allow always
		touch a`)
	tree, _ := opened(t, OpenStaged, filepath.Join(dir, "tree"))
	if _, err := fs.ReadFile(tree.FS, "sub/b"); !errors.Is(err, errAbsent) {
		t.Errorf("reading an absent blob: %v", err)
	}
	if text, err := fs.ReadFile(tree.FS, "a"); string(text) != "changed\n" {
		t.Errorf("the next read gives %q, %v", text, err)
	}
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("a command from the repository's config ran")
	}
}

func TestStagedFS(t *testing.T) {
	dir := shell(t, "git init -q; "+history+"touch intended; git add -N intended")
	tree, _ := opened(t, OpenStaged, dir)
	if err := fstest.TestFS(tree.FS, "a", "sub/b"); err != nil {
		t.Error(err)
	}
	run(t, dir, "ln -s sub link; ln -s ../a sub/up; ln -s loop loop; ln -s ../a out; git add link sub loop out")
	if _, files := opened(t, OpenStaged, dir); !slices.Equal(files, []string{"a", "sub/b", "sub/up"}) {
		t.Errorf("files %q", files)
	}
}

func TestStagedContentIsTheIndexesWhateverIsOnDisk(t *testing.T) {
	dir := shell(t, `git init -q; for f in same edited gone folder fifo; do echo staged >$f; done; git add .
		echo edited >edited; rm gone folder fifo; mkdir folder; mkfifo fifo`)
	tree, files := opened(t, OpenStaged, dir)
	for _, name := range files {
		if text, err := fs.ReadFile(tree.FS, name); err != nil || string(text) != "staged\n" || len(files) != 5 {
			t.Errorf("%s of %q holds %q: %v", name, files, text, err)
		}
	}
}

func TestFIFOsAreNeverOpened(t *testing.T) {
	dir := shell(t, "git init -q; "+history+"mkfifo pipe .gitignore .git/shallow; rm .git/HEAD; mkfifo .git/HEAD")
	tree, _ := opened(t, Open, dir)
	if _, err := tree.Open("pipe"); !errors.Is(err, errSpecial) {
		t.Errorf("opening a FIFO: %v", err)
	}
	if _, err := tree.Git.Head(); err == nil {
		t.Error("a FIFO as HEAD passes for a repository without a commit")
	}
}

func TestHugeHeadIsNotRead(t *testing.T) {
	dir := shell(t, "git init -q")
	if err := os.Truncate(filepath.Join(dir, ".git", "HEAD"), maxSmall+1); err != nil {
		t.Fatal(err)
	}
	repository, err := OpenRepository(filepath.Join(dir, ".git"))
	if err != nil {
		t.Fatal(err)
	}
	defer repository.Close()
	if _, err := repository.Head(); err == nil {
		t.Error("it passes for a HEAD")
	}
}

func FuzzGitText(f *testing.F) {
	f.Add("100644 a\x00" + strings.Repeat("x", 20))
	f.Add("tree " + strings.Repeat("a", 40) + "\ncommitter a <b> 1 +0000\n\nmessage")
	f.Add("!/a/**/[!b]\\ \n{x}/\n")
	f.Fuzz(func(t *testing.T, text string) {
		nodes, _ := parseTree(nil, text, 20)
		for _, n := range nodes {
			if n.name == ".." || strings.Contains(n.name, "/") {
				t.Errorf("an entry named %q", n.name)
			}
		}
		_, _ = parseCommit(text, 20)
		ignoreRules{}.with("a/", text).match("a/b/c", true)
	})
}
