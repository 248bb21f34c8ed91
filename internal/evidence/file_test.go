package evidence

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/fstest"
)

func packed(text []byte) []byte {
	var b bytes.Buffer
	z := gzip.NewWriter(&b)
	_, _ = z.Write(text) // a buffer does not fail
	_ = z.Close()
	return b.Bytes()
}

func readText(t *testing.T, data []byte) (*Ledger, error) {
	t.Helper()
	ledger := NewLedger(t.Context())
	source, err := ledger.In("export", fstest.MapFS{"a": {Data: data}}, "", "a")
	if err != nil {
		t.Fatal(err)
	}
	return ledger, source.File("a").ReadText(func(r io.Reader) (Content, error) {
		_, err := io.Copy(io.Discard, r)
		return Content{}, err
	})
}

func TestGzipThatCannotBeTrusted(t *testing.T) {
	whole := packed([]byte("some text"))
	for want, data := range map[string][]byte{
		"ends early":         whole[:len(whole)-4],
		"limit of 200 times": bytes.Repeat(packed(make([]byte, 1<<20)), 50),
	} {
		if _, err := readText(t, data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzReadText checks that a file is entered with the digest of all its bytes, or not at all.
func FuzzReadText(f *testing.F) {
	f.Add(packed([]byte("\xff\xfea\x00")))
	f.Add([]byte("\xef\xbb\xbf{}"))
	f.Fuzz(func(t *testing.T, data []byte) {
		ledger, err := readText(t, data)
		entries := ledger.Entries()
		if (err == nil) != (len(entries) == 1) || err == nil && entries[0].SHA256 != fmt.Sprintf("%x", sha256.Sum256(data)) {
			t.Errorf("got %v and the entries %v", err, entries)
		}
	})
}
