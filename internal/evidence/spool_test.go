package evidence

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"
	"testing"
)

func TestSpoolOutgrowsMemory(t *testing.T) {
	var s Spool
	defer s.Close()
	entry := func(i int) []byte { return bytes.Repeat([]byte{byte(i)}, i<<10) }
	for i := range 100 {
		if err := s.Add(entry(i)); err != nil {
			t.Fatal(err)
		}
	}
	if s.file == nil || len(s.pending) == 0 {
		t.Fatal("the entries should lie both in a file and in memory")
	}
	for range 2 {
		s.Rewind()
		for i := range s.Len() {
			if got, err := s.Next([]byte("x")); err != nil || !bytes.Equal(got, append([]byte("x"), entry(i)...)) {
				t.Fatalf("entry %d came back as %d bytes: %v", i, len(got), err)
			}
		}
		if _, err := s.Next(nil); !errors.Is(err, io.EOF) {
			t.Errorf("after the last entry: %v", err)
		}
	}
}

func TestSpoolRemembersAFailure(t *testing.T) {
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, filepath.Join(t.TempDir(), "missing"))
	}
	var s Spool
	addErr := s.Add(make([]byte, spoolMemory))
	if _, err := s.Next(nil); addErr == nil || err == nil {
		t.Errorf("got %v and %v, want both to fail", addErr, err)
	}
}
