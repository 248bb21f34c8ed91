package residue

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// Blocks overlap by a page, so that no piece and no row of a database falls between two.
// Each comes with some of what follows, in which a compressed part may end.
const (
	blockSize = 512 << 10
	overlap   = 8 << 10
	lookahead = 256 << 10
)

type buffer = [blockSize + lookahead]byte

// file is a file on disk, or a member of one.
type file struct {
	path, member string
	// inStore is the name of the file on disk, within its store.
	inStore string
	at      codec.Member
	// fsys and name, if set, open it again for random access.
	fsys fs.FS
	name string
	// spooled says that they open a copy, which is whole only once the file has been read.
	spooled bool
	// medium is set from the start for what lies within another file, and repository for an object of git.
	medium     Medium
	repository string
	object     GitObject

	// These belong to the merges.
	tally
	noise     noise
	undecoded []codec.Undecoded
}

// blocks scans the bytes of a file, and names its format.
func (s *scan) blocks(f *file, r *bufio.Reader) (format string, err error) {
	head, _ := r.Peek(codec.HeadSize)
	name := cmp.Or(f.member, f.path)
	isSQLite, layout := sqlitefile.Is(head), s.layoutOf(name, head)
	// Source code and the like may have a control character, but no zero byte.
	unknown := layout.isNone() && !isSQLite && bytes.IndexByte(head, 0) >= 0
	var from io.Reader = r
	if (isSQLite || layout.whole() != nil) && f.fsys == nil {
		copied, err := s.spool(f)
		if err != nil {
			return "", err
		}
		defer copied.Close()
		from = io.TeeReader(r, copied)
	}
	var readErr error
	if layout, readErr, err = s.stream(f, from, layout); err != nil {
		return "", err
	}
	// What was read before an error still counts.
	if block := layout.whole(); block != nil {
		err = s.readParts(f, block)
	}
	if isSQLite {
		return "sqlite", cmp.Or(s.emit(s.database(f)), readErr)
	}
	return cmp.Or(layout.Format, "bytes"), cmp.Or(err, s.emit(func(*worker) func() {
		return func() {
			s.result.Unknown = s.result.Unknown || unknown
			s.report(f, layout, s.hits(f))
		}
	}), readErr)
}

// stream hands the blocks of a file to the workers. It returns the layout, which a later block may be the first to show.
func (s *scan) stream(f *file, r io.Reader, layout Layout) (_ Layout, readErr, err error) {
	const step = blockSize - overlap
	next, size := s.buffers.Get().(*buffer), 0
	for offset := int64(0); next != nil; offset += step {
		current, read := next, 0
		if readErr == nil {
			read, readErr = fill(r, current[size:])
		}
		in := codec.Window{Data: current[:size+read], Own: size + read, First: offset == 0}
		if next = nil; len(in.Data) > blockSize {
			next, in.Own = s.buffers.Get().(*buffer), step
			size = copy(next[:], in.Data[step:])
			in.Beyond = f.reader(offset)
		}
		if layout.isNone() {
			layout = s.layout(func(l *Layout) bool { return l.Named == nil && l.Holds != nil && l.Holds(in.Data[:in.Own]) })
		}
		known := layout
		if err := s.search(f, func(w *worker) {
			defer s.buffers.Put(current)
			w.seen.bytes = int64(read)
			w.block(in, offset, &known)
		}); err != nil {
			return layout, nil, err
		}
	}
	if errors.Is(readErr, io.EOF) {
		readErr = nil
	}
	return layout, readErr, nil
}

// reader returns the function that reads the file again, counting from offset. It is nil for one that only streams by.
func (f *file) reader(offset int64) func(at, size int) []byte {
	if f.fsys == nil || f.spooled {
		return nil
	}
	return func(at, size int) (data []byte) {
		_ = evidence.ReadAt(f.fsys, f.name, func(r *io.SectionReader) (err error) { // what is missing leaves the part undecoded
			data, err = io.ReadAll(io.NewSectionReader(r, offset+int64(at), int64(size)))
			return err
		})
		return data
	}
}

// search has a worker look at some of f, and adds what it saw to the file's tally.
func (s *scan) search(f *file, look func(*worker)) error {
	most := f.at.Account.Most()
	return s.emit(func(w *worker) func() {
		seen := w.begin()
		w.left = most
		look(w)
		expanded := most - w.left
		return func() {
			f.add(s.deleted, seen)
			f.noise.add(&seen.samples)
			for _, u := range seen.undecoded {
				if !slices.Contains(f.undecoded, u) {
					f.undecoded = append(f.undecoded, u)
				}
			}
			s.result.Bytes += seen.bytes
			if err := f.at.Account.Spend(codec.FoundBlocks, expanded); err != nil && s.refusal == nil {
				s.refusal = fmt.Errorf("read store %s: %w", f.path, err)
			}
		}
	})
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

// spool makes the file to which one that needs random access is copied as it streams by.
func (s *scan) spool(f *file) (*os.File, error) {
	dir, err := s.scratch.Folder()
	if err != nil {
		return nil, err
	}
	f.fsys, f.name, f.spooled = os.DirFS(dir), "copy", true
	return os.Create(filepath.Join(dir, f.name))
}

func (s *scan) hits(f *file) []located {
	if f.windows == nil {
		return nil
	}
	hits := make([]located, 0, len(f.texts)+len(f.vectors))
	hits = f.appendTextHits(hits, s.deleted.texts, s.enough)
	hits = f.appendVectorHits(hits, s.deleted.vectors, s.enough)
	return append(hits, s.digests.hits(f.needles, s.enough)...)
}

func (s *scan) report(f *file, layout Layout, hits []located) {
	medium := layout.Medium
	s.result.Files++
	for _, kind := range layout.Keeps {
		s.kept[kind] = true
	}
	if layout.Undecoded.Why != "" {
		f.undecoded = append(f.undecoded, layout.Undecoded)
	}
	// Noise is no news in a file that is known to be undecoded, unless it is a database, with other tables.
	if (layout.Undecoded.Why == "" || layout.Tables != nil) && f.noise.hides() && !slices.ContainsFunc(f.undecoded, func(u codec.Undecoded) bool { return !u.TextOnly && !u.VectorsOnly }) {
		f.undecoded = append(f.undecoded, opaque)
	}
	if f.at.Depth > 0 || layout.Tables != nil || len(layout.Blocks)+len(f.undecoded) > 0 || f.noise.decodedTo > 0 {
		s.result.Encoded++
	}
	for _, u := range f.undecoded {
		s.result.Limits = append(s.result.Limits, f.hiding(u, medium))
	}
	s.result.Marks = append(s.result.Marks, s.marks(f, medium)...)
	s.result.Hits = slices.Grow(s.result.Hits, len(hits))
	for _, hit := range hits {
		hit.Path, hit.Member, hit.Medium = f.path, f.member, cmp.Or(f.medium, medium)
		if hit.repository = f.repository; f.object.ID != "" {
			hit.History = []GitObject{f.object}
		}
		// With no survivor known, a part of a text may be the wording of one.
		hit.Trace = hit.Trace || layout.Unlisted && hit.Kind == Text && hit.Share < 1 && len(s.controls.texts.texts) == 0
		s.result.Hits = append(s.result.Hits, hit.Hit)
	}
}

// hiding is the limit that something undecoded in f sets.
func (f *file) hiding(u codec.Undecoded, medium Medium) Limit {
	limit := Limit{Path: f.path, Member: f.member, Reason: u.Why, Medium: medium}
	if !u.VectorsOnly {
		limit.Hides = append(limit.Hides, Text)
	}
	if !u.TextOnly {
		limit.Hides = append(limit.Hides, Vector)
	}
	return limit
}
