package tree

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestSnapshotSees(t *testing.T) {
	for name, test := range map[string]struct {
		script string
		want   []Change
	}{
		"nothing in a read":          {"cat a; git status; git log", nil},
		"nothing behind a link":      {"echo x >../outside/new", nil},
		"a further edit":             {"echo more >>a", []Change{{"a", Modified}}},
		"an edit with the old mtime": {"cp -p sub/b ../old; echo owt >sub/b; touch -r ../old sub/b", []Change{{"sub/b", Modified}}},
		"an ignored file":            {"touch x.log", []Change{{"x.log", Created}}},
		"an empty folder":            {"mkdir d", []Change{{"d", Created}}},
		"a move":                     {"mv a c", []Change{{"a", Removed}, {"c", Created}}},
		"a mode":                     {"chmod +x a", []Change{{"a", NewMode}}},
		"a link's target":            {"rm out; ln -s a out", []Change{{"out", Relinked}}},
		"a FIFO in a file's place":   {"rm a; mkfifo a", []Change{{"a", Replaced}}},
		"git's config":               {"git config a.b c", []Change{{".git/config", Modified}}},
		"what is staged":             {"git rm -q --cached sub/b", []Change{{".git/index", Modified}}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(shell(t, "mkdir tree outside; cd tree; git init -q; "+history+
				"echo edited >a; echo '*.log' >.gitignore; ln -s ../outside out; mkfifo pipe"), "tree")
			// Past the clock's tick nothing is hashed, so the metadata alone must tell.
			time.Sleep(60 * time.Millisecond)
			tree, _ := opened(t, Open, dir)
			s := NewSnapshot()
			s.AddTree(tree)
			run(t, dir, test.script)
			if got := s.Verify().Changes; !slices.Equal(got, test.want) {
				t.Errorf("got %v, want %v", got, test.want)
			}
		})
	}
}

func TestStatusIsNoChangeInAnyLayout(t *testing.T) {
	for name, script := range map[string]string{
		"sha256":       "git init -q --object-format=sha256; " + history,
		"split index":  "git init -q; " + history + "git update-index --split-index",
		"sparse index": "git init -q; " + history + "git sparse-checkout set --sparse-index other",
		"worktree":     "git init -q --object-format=sha256 ../o; cd ../o; " + history + "git worktree add -q ../tree",
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(shell(t, "mkdir tree; cd tree; "+script), "tree")
			run(t, dir, "touch -t 202001010000 a")
			tree, _ := opened(t, Open, dir)
			s := NewSnapshot()
			s.AddTree(tree)
			before, _ := readSmall(tree.Git.indexFile)
			run(t, dir, "git status")
			if after, _ := readSmall(tree.Git.indexFile); after == before {
				t.Fatal("git status did not rewrite the index")
			}
			if got := s.Verify().Changes; len(got) > 0 {
				t.Errorf("after git status: %v", got)
			}
			run(t, dir, "git update-index --chmod=+x a")
			if got := s.Verify().Changes; !slices.ContainsFunc(got, func(c Change) bool { return strings.HasSuffix(c.Path, "/index") }) {
				t.Errorf("after staging a mode: %v", got)
			}
		})
	}
}

func TestWatchedFiles(t *testing.T) {
	tree, _ := opened(t, Open, shell(t, `mkdir logs cache; echo cache >.gitignore; seq 1000 >db
		for i in $(seq 30); do echo event >logs/$i; seq 1000 >cache/$i; done`))
	for glob, want := range map[string]bool{"logs": false, "db": false, "{logs,cache}": false, "{logs,db}": true, "**": true} {
		if share, err := tree.WatchedFiles(func(name string) bool { return Matches(glob, name) }); err != nil || share.Negligible() != want {
			t.Errorf("with %s volatile: got %+v, %v", glob, share, err)
		}
	}
}

func TestExits(t *testing.T) {
	dir := shell(t, `mkdir -p tree/sub volume named; touch tree/a file; cd tree
		ln -s ../volume z; ln -s ../../file sub/out; ln -s ../none dangling; ln -s ../named evidence
		ln -s a inner; ln -s "$PWD/a" absolute; ln -s loop loop; ln -s none later; ln -s /dev/null null`)
	s := NewSnapshot()
	s.Add(".", filepath.Join(dir, "tree"))
	s.Add("named", filepath.Join(dir, "named"))
	if got, want := s.Exits(), []string{"z", "dangling", "sub/out"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRecentFilesAreHashed(t *testing.T) {
	now := time.Unix(1000, 500_000_123)
	for changed, want := range map[int64]bool{
		0: true, now.UnixNano() - 1e6: true, now.UnixNano() - 1e9: false, now.UnixNano() + 1e12: true, 999e9: true, 990e9: false,
	} {
		if got := (&scanner{began: now}).distrusts("a", metadata{changed: changed}); got != want {
			t.Errorf("a file changed at %d: hashed is %v", changed, got)
		}
	}
}

func TestTooManyFiles(t *testing.T) {
	dir := shell(t, "mkdir d; touch a d/b")
	for limit, refused := range map[int64]bool{4: false, 3: true} {
		s := &Snapshot{maxFiles: limit}
		s.Add("tree", dir)
		if err := s.Complete(func(string) bool { return false }); (err != nil) != refused {
			t.Errorf("with room for %d: got %v", limit, err)
		}
	}
}

func TestFoldersTooDeep(t *testing.T) {
	s := NewSnapshot()
	s.Add("tree", shell(t, "mkdir -p "+strings.Repeat("d/", maxDepth+1)))
	if err := s.Complete(func(string) bool { return false }); !errors.Is(err, errTooDeep) {
		t.Errorf("got %v", err)
	}
}
