package residue

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// Blocks overlap by a page, so that no piece and no row of a database falls between two.
const (
	blockSize = 512 << 10
	overlap   = 8 << 10
)

// file is a file on disk, or a member of one.
type file struct {
	path, member string
	// fsys and name, if set, open it again for random access.
	fsys      fs.FS
	name      string
	depth     int
	allowance *allowance
	// medium is set from the start for what lies within another file.
	medium Medium

	// These belong to the merges.
	tally
	// blocks counts the blocks, and noise those that look random.
	blocks, noise int
}

// blocks scans the bytes of a file, and names its format.
func (s *scan) blocks(f *file, r *bufio.Reader) (format string, err error) {
	head, _ := r.Peek(16)
	isSQLite, sealed := sqlitefile.Is(head), codec.Sealed(head)
	var from io.Reader = r
	if isSQLite && f.fsys == nil {
		copied, err := s.spool(f)
		if err != nil {
			return "", err
		}
		defer copied.Close()
		from = io.TeeReader(r, copied)
	}
	name := cmp.Or(f.member, f.path)
	layout := s.layout(func(l *Layout) bool { return l.Named != nil && l.Named(name) })
	var carried []byte
	for offset := int64(0); err == nil; offset += blockSize - overlap {
		buffer := s.buffers.Get().(*[blockSize]byte)
		kept := copy(buffer[:], carried)
		var n int
		n, err = fill(from, buffer[kept:])
		data := buffer[:kept+n]
		carried = append(carried[:0], data[max(len(data)-overlap, 0):]...)
		if layout.Medium == File && !isSQLite {
			layout = s.layout(func(l *Layout) bool { return l.Holds != nil && l.Holds(data) })
		}
		blocks := layout.Blocks
		if err := s.emit(func(w *worker) func() {
			defer s.buffers.Put(buffer)
			seen, noisy := w.begin(), !isSQLite && len(blocks) == 0 && looksRandom(data)
			w.block(data, offset, blocks)
			return func() {
				f.add(s.deleted, seen)
				if f.blocks++; noisy {
					f.noise++
				}
				s.result.Bytes += int64(n)
			}
		}); err != nil {
			return "", err
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	// What was read before an error still counts.
	if isSQLite {
		return "sqlite", cmp.Or(s.emit(s.database(f)), err)
	}
	return cmp.Or(layout.Format, "bytes"), cmp.Or(s.emit(func(*worker) func() {
		return func() {
			if sealed != "" {
				s.result.Limits = append(s.result.Limits, Limit{f.path, f.member, "is compressed or encrypted (" + sealed + ")", false})
			} else if 2*f.noise >= f.blocks && f.noise > 0 {
				s.result.Limits = append(s.result.Limits, Limit{f.path, f.member, "looks compressed or encrypted", false})
			}
			s.report(f, layout.Medium, s.hits(f))
		}
	}), err)
}

// fill is io.ReadFull, except that it leaves io.ErrUnexpectedEOF to mean an archive that is cut short.
func fill(r io.Reader, buffer []byte) (n int, err error) {
	for n < len(buffer) && err == nil {
		var got int
		got, err = r.Read(buffer[n:])
		n += got
	}
	return n, err
}

// spool makes the file to which a database is copied as it streams by.
func (s *scan) spool(f *file) (copied *os.File, err error) {
	if s.scratch == "" {
		if s.scratch, err = os.MkdirTemp("", "wayaudit-scan-"); err != nil {
			return nil, err
		}
	}
	if copied, err = os.CreateTemp(s.scratch, "*.db"); err == nil {
		f.fsys, f.name = os.DirFS(s.scratch), filepath.Base(copied.Name())
	}
	return copied, err
}

func (s *scan) hits(f *file) []located {
	if f.windows == nil {
		return nil
	}
	return slices.Concat(f.textHits(s.deleted.texts, s.enough), f.vectorHits(s.deleted.vectors, s.enough), s.digests.hits(f.needles, s.enough))
}

func (s *scan) report(f *file, medium Medium, hits []located) {
	s.result.Files++
	s.result.Marks = append(s.result.Marks, s.marks(f, medium)...)
	for _, hit := range hits {
		hit.Path, hit.Member, hit.Medium = f.path, f.member, cmp.Or(f.medium, medium)
		s.result.Hits = append(s.result.Hits, hit.Hit)
	}
}

// looksRandom reports whether the start of a block has the entropy of compressed or encrypted data. Floats have less.
func looksRandom(data []byte) bool {
	const least, most = 256, 8192
	if data = data[:min(len(data), most)]; len(data) < least {
		return false
	}
	var counts [256]int
	for _, c := range data {
		counts[c]++
	}
	var entropy float64
	for _, count := range counts {
		if p := float64(count) / float64(len(data)); count > 0 {
			entropy -= p * math.Log2(p)
		}
	}
	// A small sample falls short of its source's entropy by about 200 bits in all.
	return entropy > 7.85-220/float64(len(data))
}
