package evidence

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"math"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// File is one file of a source.
type File struct {
	// Path is how reports and errors spell it.
	Path string
	// Name is its name in the source's FS.
	Name   string
	source Source
}

// Wrap names the file in an error that arose from reading it.
func (f File) Wrap(err error) error {
	if err == nil {
		return nil
	}
	return readError(f.source.Kind, f.Path, err)
}

// Content is what a reader found a file to be.
type Content struct {
	Format string
	// Records counts the items read, where the format has any.
	Records *int
}

// Read hands the file's bytes to read, and enters the file in the ledger with
// the digest of all of them. An error from read is wrapped with the file's name.
func (f File) Read(read func(*bufio.Reader) (Content, error)) error {
	_, err := f.read(read)
	return err
}

// Digest returns the file's SHA-256 in hexadecimal, and enters it in the ledger.
func (f File) Digest() (string, error) {
	return f.read(func(*bufio.Reader) (Content, error) { return Content{Format: "bytes"}, nil })
}

func (f File) read(read func(*bufio.Reader) (Content, error)) (digest string, err error) {
	f.source.ledger.paths.Store(f.source.Path, nil)
	f.source.ledger.paths.Store(f.Path, nil)
	raw := f.source.stdin
	if kept := f.source.kept; kept != nil {
		raw = io.NewSectionReader(kept, 0, math.MaxInt64)
	} else if raw == nil {
		file, err := f.source.FS.Open(f.Name)
		if err != nil {
			return "", f.Wrap(err)
		}
		defer file.Close()
		raw = file
	}
	m := &meter{raw, sha256.New(), f.source.ledger}
	buffered := buffers.Get().(*bufio.Reader)
	buffered.Reset(m)
	content, err := read(buffered)
	if err == nil {
		_, err = buffered.WriteTo(io.Discard)
	}
	if err != nil {
		return "", f.Wrap(err)
	}
	buffers.Put(buffered) // not after an error, when a reader that was left behind may still hold it
	digest = hex.EncodeToString(m.digest.Sum(nil))
	f.source.ledger.add(Entry{f.Path, f.source.Kind, content.Format, digest, content.Records})
	return digest, nil
}

// buffers spares a folder of many small files a large allocation for each.
var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 64<<10) }}

// ReadText is Read for text: gzip is undone, a byte-order mark is dropped and
// UTF-16 becomes UTF-8. Other bytes pass unchanged, so that bad UTF-8 can be found.
func (f File) ReadText(read func(io.Reader) (Content, error)) error {
	return f.Read(func(raw *bufio.Reader) (Content, error) {
		switch magic, _ := raw.Peek(2); {
		case string(magic) == "\x1f\x8b":
			r, err := gunzip(raw)
			if err != nil {
				return Content{}, err
			}
			return read(Text(r))
		case len(magic) == 2 && magic[0] < utf8.RuneSelf: // no byte-order mark
			return read(raw)
		}
		return read(Text(raw))
	})
}

// Text decodes r by its byte-order mark, if it has one.
func Text(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// MaxDocument is the largest file that is read whole, in bytes.
const MaxDocument = 64 << 20

// ReadDocument returns the whole text of a small file, such as a declaration.
func (f File) ReadDocument(format string) (text []byte, err error) {
	err = f.ReadText(func(r io.Reader) (Content, error) {
		text, err = ReadAll(r)
		return Content{Format: format}, err
	})
	return text, err
}

// ReadAll reads r to its end, refusing more than MaxDocument bytes.
func ReadAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxDocument+1))
	if len(data) > MaxDocument {
		return nil, errTooLarge
	}
	return data, err
}

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB for a file that is read whole", MaxDocument>>20)

// meter hashes and counts what passes through, and stops when the audit is cancelled.
type meter struct {
	r      io.Reader
	digest hash.Hash
	ledger *Ledger
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.ledger.cancelled(); err != nil {
		return 0, err
	}
	n, err := m.r.Read(p)
	m.digest.Write(p[:n])
	m.ledger.bytes.Add(int64(n))
	return n, err
}
