package tree

import (
	"strings"
	"testing"
)

func TestCheckoutIsDirtyWhenGitSaysSo(t *testing.T) {
	const start = `echo a >a; mkdir a.d a0; echo b >a.d/b; echo c >a0/c; ln -s a link; echo '*.log' >.gitignore; git add .; git commit -qm start
		`
	for _, format := range []string{"sha1", "sha256"} {
		for change, want := range map[string]bool{
			"true":                      false,
			"touch -t 202001010000 a":   false,
			"rm link; ln -s a link":     false,
			"echo x >run.log":           false,
			"echo changed >a":           true,
			"echo x >a; git add a":      true,
			"echo x >new":               true,
			"echo x >new; git add new":  true,
			"rm a0/c":                   true,
			"git rm -q a0/c":            true,
			"rm link; ln -s a.d/b link": true,
		} {
			dir := shell(t, "git init -q --object-format="+format+"\n"+start+change)
			tree, _ := opened(t, Open, dir)
			commit, dirty := tree.Checkout()
			if head := strings.TrimSpace(run(t, dir, "git rev-parse HEAD")); commit != head || dirty != want {
				t.Errorf("%s, after %q: got %s, dirty: %t; want %s, %t", format, change, commit, dirty, head, want)
			}
		}
	}
}

func TestCheckoutOfAFolderIgnoresTheRest(t *testing.T) {
	dir := shell(t, "git init -q; mkdir sub; echo a >sub/a; echo b >b; git add .; git commit -qm start; echo changed >b")
	tree, _ := opened(t, Open, dir+"/sub")
	if commit, dirty := tree.Checkout(); commit == "" || dirty {
		t.Errorf("got %q, dirty: %t", commit, dirty)
	}
}

func TestCheckoutWithoutACommit(t *testing.T) {
	for _, script := range []string{"echo a >a", "git init -q; echo a >a"} {
		tree, _ := opened(t, Open, shell(t, script))
		if commit, dirty := tree.Checkout(); commit != "" || dirty {
			t.Errorf("%s: got %q, dirty: %t", script, commit, dirty)
		}
	}
}
