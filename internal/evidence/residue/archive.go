package residue

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
)

// maxNesting is how many layers of archives and compression are opened.
const maxNesting = 6

var errRefused = errors.New("archive refused")

// allowance bounds what one file on disk expands to, at each depth.
type allowance struct {
	limit int64
	used  [maxNesting + 2]int64
}

// inner returns a file that lies within f. An empty name stands for f itself, decompressed.
func (f *file) inner(name string) *file {
	return &file{
		path: f.path, member: path.Join(f.member, name), medium: cmp.Or(f.medium, Backup),
		depth: f.depth + 1, allowance: f.allowance,
	}
}

// expand charges what is read from r to f's allowance.
func (f *file) expand(r io.Reader) io.Reader { return expansion{r, f} }

type expansion struct {
	r io.Reader
	f *file
}

func (e expansion) Read(p []byte) (int, error) {
	n, err := e.r.Read(p)
	a := e.f.allowance
	if a.used[e.f.depth] += int64(n); a.used[e.f.depth] > a.limit {
		return 0, fmt.Errorf("%w: it expands past the limit of %d MiB; unpack it yourself, or raise erasure.max_expanded_mib", errRefused, a.limit>>20)
	}
	return n, err
}

// content scans a file, opening it first if it is compressed or an archive, and names its format.
func (s *scan) content(f *file, r *bufio.Reader) (format string, err error) {
	if f.depth > maxNesting {
		return "", fmt.Errorf("%w: it is nested deeper than the limit of %d layers; unpack it yourself", errRefused, maxNesting)
	}
	head, _ := r.Peek(512)
	for _, archive := range codec.Archives {
		if archive.Is(head) {
			return archive.Name, archive.Open(r, func(name string, r io.Reader) error { return s.within(f.inner(name), r) })
		}
	}
	return s.blocks(f, r)
}

func (s *scan) within(f *file, r io.Reader) error {
	_, err := s.content(f, bufio.NewReader(f.expand(r)))
	return s.failed(f, err)
}
