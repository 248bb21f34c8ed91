package evidence

import (
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

// Past the first maxFree bytes, gzip data may expand maxExpansion times. Real
// evidence stays far below that; the format itself allows about a thousand.
const (
	maxFree      = 48 << 20
	maxExpansion = 200
)

// gunzip returns what r expands to, and refuses an expansion bomb.
func gunzip(r io.Reader) (io.Reader, error) {
	packed := &counter{r: r}
	z, err := gzip.NewReader(packed)
	return &expansion{packed, counter{r: z}}, err
}

type counter struct {
	r io.Reader
	n int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.n += int64(n)
	return n, err
}

type expansion struct {
	packed *counter
	plain  counter
}

func (e *expansion) Read(p []byte) (int, error) {
	if e.plain.n > maxFree && e.plain.n > maxExpansion*e.packed.n {
		return 0, fmt.Errorf("its gzip data expands past the limit of %d times its size; if it is genuine, unpack it first", maxExpansion)
	}
	n, err := e.plain.Read(p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("its gzip data ends early; copy the file again")
	}
	return n, err
}
