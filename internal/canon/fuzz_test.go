package canon

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

// FuzzTree offers the same bytes as each file that the parts share. Such a tree is red, and no error.
func FuzzTree(f *testing.F) {
	f.Add(`{"version":"0.3.0","vectors":[{"path":"SPEC.md","schema":"SPEC.md","expect":"valid"}],"items":[{"id":"B1"}],"$ref":"#/items/0"}`)
	f.Add("# §2.1 Way:P1, MAQS:B4 and 22/22\n")
	f.Fuzz(func(t *testing.T, text string) {
		dir := t.TempDir()
		for _, name := range []string{standardFile, specFile, manifestFile, specManifestFile, writeItemsFile, classItemsFile} {
			name = filepath.Join(dir, name)
			if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		result, err := Run(t.Context(), Options{Dir: dir, Subcommand: All})
		if err != nil {
			t.Fatal(err)
		}
		if err := result.WriteJSON(io.Discard); err != nil || !result.Red() {
			t.Errorf("red is %t, and writing it gave %v", result.Red(), err)
		}
	})
}
