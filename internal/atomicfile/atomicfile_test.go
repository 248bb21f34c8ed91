package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyWriteOverwrites(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	expect := func(want string) {
		t.Helper()
		entries, _ := os.ReadDir(dir)
		if got, err := os.ReadFile(path); string(got) != want || len(entries) != 1 {
			t.Fatalf("the file holds %q (%v) among %d entries, want %q alone", got, err, len(entries), want)
		}
	}
	if err := errors.Join(Create(path, []byte("first")), os.Chmod(path, 0o600)); err != nil {
		t.Fatal(err)
	}
	if err := Create(path, []byte("second")); !errors.Is(err, fs.ErrExist) {
		t.Fatalf("Create over a file: %v", err)
	}
	expect("first")
	before, _ := os.Stat(path)
	if err := Write(path, []byte("third")); err != nil {
		t.Fatal(err)
	}
	expect("third")
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("the mode went from %v to %v", before.Mode(), after.Mode())
	}
}
