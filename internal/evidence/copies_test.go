package evidence

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"testing/iotest"
)

func TestCopyKeepsWhatCameBeforeAnError(t *testing.T) {
	data := make([]byte, 3<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	for _, size := range []int{0, 100, 1 << 20, 2<<20 + 1, len(data)} {
		for _, want := range []error{nil, io.ErrUnexpectedEOF} {
			dir, r := t.TempDir(), io.Reader(bytes.NewReader(data[:size]))
			if want != nil {
				r = io.MultiReader(r, iotest.ErrReader(want))
			}
			err := CopyTo(dir, "a/b", r)
			if got, _ := os.ReadFile(filepath.Join(dir, "a", "b")); !errors.Is(err, want) || !bytes.Equal(got, data[:size]) {
				t.Errorf("copied %d of %d bytes with the error %v, want %v", len(got), size, err, want)
			}
		}
	}
}
