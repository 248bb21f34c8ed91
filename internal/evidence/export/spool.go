package export

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"
)

// spoolMemory is how many bytes a spool holds before it turns to a file.
const spoolMemory = 4 << 20

// spool is a queue of texts with their lines, filled and then drained. The zero value is empty.
type spool struct {
	count  int
	buffer []byte
	file   *os.File
	size   int64
	reader *bufio.Reader
}

func (s *spool) add(line int, text string) error {
	s.count++
	s.buffer = binary.LittleEndian.AppendUint64(s.buffer, uint64(line))
	s.buffer = binary.LittleEndian.AppendUint32(s.buffer, uint32(len(text)))
	if s.buffer = append(s.buffer, text...); len(s.buffer) < spoolMemory {
		return nil
	}
	if err := s.spill(); err != nil {
		return fmt.Errorf("set its long arrays aside: %w; point TMPDIR at a folder with room for a copy", err)
	}
	return nil
}

func (s *spool) spill() (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "wayaudit-"); err != nil {
			return err
		}
		// Where an open file can lose its name, not even a crash leaves memories behind.
		_ = os.Remove(s.file.Name())
	}
	n, err := s.file.Write(s.buffer)
	s.size, s.buffer = s.size+int64(n), s.buffer[:0]
	return err
}

// next appends the oldest text to dst, and returns its line.
func (s *spool) next(dst []byte) (line int, text []byte, err error) {
	const headerSize = 12
	if s.reader == nil {
		var r io.Reader = bytes.NewReader(s.buffer)
		if s.file != nil {
			r = io.MultiReader(io.NewSectionReader(s.file, 0, s.size), r)
		}
		s.reader = bufio.NewReaderSize(r, 64<<10)
	}
	header, err := s.reader.Peek(headerSize)
	if err != nil {
		return 0, nil, err
	}
	line, size := int(binary.LittleEndian.Uint64(header)), int(binary.LittleEndian.Uint32(header[8:]))
	if _, err := s.reader.Discard(headerSize); err != nil {
		return 0, nil, err
	}
	text = slices.Grow(dst, size)[:len(dst)+size]
	_, err = io.ReadFull(s.reader, text[len(dst):])
	return line, text, err
}

// close empties the spool for another use.
func (s *spool) close() {
	if s.file != nil {
		s.file.Close()
		_ = os.Remove(s.file.Name())
	}
	*s = spool{buffer: s.buffer[:0]}
}
