package evidence

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"slices"
)

// spoolMemory is how many bytes a spool holds before it turns to a file.
const spoolMemory = 4 << 20

// Spool sets entries aside, since evidence can be read only once and may not
// fit in memory. Many go to a private temporary file. The zero value is empty.
type Spool struct {
	count   int
	pending []byte
	file    *os.File
	size    int64
	reader  *bufio.Reader
	err     error
}

// Add appends an entry. Once it has failed, so does every later Add and Next.
func (s *Spool) Add(entry []byte) error {
	if s.err != nil {
		return s.err
	}
	s.count++
	s.pending = append(binary.LittleEndian.AppendUint32(s.pending, uint32(len(entry))), entry...)
	if len(s.pending) < spoolMemory {
		return nil
	}
	if s.file == nil {
		if s.file, s.err = os.CreateTemp("", "wayaudit-"); s.err != nil {
			return s.err
		}
		// Where an open file can lose its name, not even a crash leaves memories behind.
		_ = os.Remove(s.file.Name())
	}
	_, s.err = s.file.Write(s.pending)
	s.size, s.pending = s.size+int64(len(s.pending)), s.pending[:0]
	return s.err
}

// Len counts the entries.
func (s *Spool) Len() int { return s.count }

// Rewind makes Next start again from the first entry.
func (s *Spool) Rewind() { s.reader = nil }

// Next appends the next entry to dst. Nothing may be added while the entries are being read.
func (s *Spool) Next(dst []byte) ([]byte, error) {
	if s.err != nil {
		return nil, s.err
	}
	if s.reader == nil {
		s.reader = bufio.NewReaderSize(io.MultiReader(io.NewSectionReader(s.file, 0, s.size), bytes.NewReader(s.pending)), 64<<10)
	}
	header, err := s.reader.Peek(4)
	if err != nil {
		return nil, err
	}
	size := int(binary.LittleEndian.Uint32(header))
	_, _ = s.reader.Discard(len(header)) // they are in the buffer
	entry := slices.Grow(dst, size)[:len(dst)+size]
	_, err = io.ReadFull(s.reader, entry[len(dst):])
	return entry, err
}

// Close empties the spool for another use.
func (s *Spool) Close() {
	if s.file != nil {
		s.file.Close()
		_ = os.Remove(s.file.Name())
	}
	*s = Spool{pending: s.pending[:0]}
}
