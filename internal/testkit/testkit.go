// Package testkit finds the files that tests read. Only tests import it.
package testkit

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

// Root returns the top of the repository.
var Root = sync.OnceValue(func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
})

// SamplesDir returns the folder of other people's files, which are kept outside
// the project: $WAYAUDIT_SAMPLES, which may be unset.
func SamplesDir() string { return os.Getenv("WAYAUDIT_SAMPLES") }

// HaveSamples reports whether the samples are at hand. Naming a folder that is
// not there is an error, so that CI cannot skip them by accident.
func HaveSamples() (bool, error) {
	if SamplesDir() == "" {
		return false, nil
	}
	if _, err := os.Stat(SamplesDir()); err != nil {
		return false, errors.Join(errors.New("WAYAUDIT_SAMPLES names no folder"), err)
	}
	return true, nil
}

// Sample returns the path of a sample, and skips the test where there are none.
func Sample(t testing.TB, name string) string {
	t.Helper()
	have, err := HaveSamples()
	if err != nil {
		t.Fatal(err)
	}
	if !have {
		t.Skip("needs the third-party samples; set WAYAUDIT_SAMPLES")
	}
	return filepath.Join(SamplesDir(), filepath.FromSlash(name))
}

// Fixture returns the path of a file under fixtures/.
func Fixture(name string) string { return filepath.Join(Root(), "fixtures", filepath.FromSlash(name)) }

// Generated demands that a file of the repository holds want. Under `make docs` it writes the file first.
func Generated(t testing.TB, name string, want []byte) {
	t.Helper()
	path := filepath.Join(Root(), filepath.FromSlash(name))
	if os.Getenv("WAYAUDIT_GENERATE") != "" {
		if err := os.WriteFile(path, want, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s is stale; run make docs (%v)", name, err)
	}
}
