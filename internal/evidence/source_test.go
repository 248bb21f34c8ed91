package evidence

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"
)

func TestWalkFollowsNoLinkUnlessAsked(t *testing.T) {
	link := func(target string) *fstest.MapFile {
		return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
	}
	fsys := fstest.MapFS{"s/.git/HEAD": {}, "s/a/b": {}, "s/broken": link("nowhere"), "s/folder": link("a")}
	source, err := NewLedger(t.Context()).In("store", fsys, "", "s")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	err = source.Walk(".", func(n Node) error {
		switch target, err := n.Follow(); {
		case n.IsGit():
			return fs.SkipDir
		case err != nil:
			got = append(got, n.Path+"?")
		case target.IsDir():
			got = append(got, n.Path+"/")
		default:
			got = append(got, n.Path)
		}
		return nil
	})
	if want := []string{"s/", "s/a/", "s/a/b", "s/broken?", "s/folder/"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if _, err := source.Files(); err == nil {
		t.Error("Files passed over a link that is no file")
	}
}
