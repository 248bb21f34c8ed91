package codec

import (
	"fmt"
	"io"
	"slices"
)

// MaxPart is the most that one part of a file is decoded to, in bytes.
const MaxPart = 64 << 20

// Part is a piece of a file, decoded.
type Part struct {
	// Start and End say where it lies in the window or the file.
	Start, End int64
	// Encoding says what was undone, if anything.
	Encoding string
	// Data is valid only during the call that delivers it.
	Data []byte
	// Numbers says that the data is no text and holds no other encoding, however random it looks.
	Numbers bool
}

// Undecoded is what a search cannot see into. As an error, it tells that from damage.
type Undecoded struct {
	// Why completes a sentence about the file.
	Why string
	// TextOnly and VectorsOnly narrow what it can hide.
	TextOnly, VectorsOnly bool
}

func (u Undecoded) Error() string { return u.Why }

// Output takes what a [Block] decodes.
type Output struct {
	Part      func(Part)
	Undecoded func(Undecoded)
	// Left is how many more bytes may be decoded. It ends below zero if more were wanted.
	Left int64
}

// spend charges n bytes, and reports whether they were left.
func (o *Output) spend(n int) bool {
	o.Left -= int64(n)
	return o.Left >= 0
}

// room returns n zero bytes in place of buffer, unless that is more than the limits allow.
func (o *Output) room(buffer []byte, n int) (_ []byte, ok bool) {
	if n < 0 || n > MaxPart {
		o.tooLarge()
		return buffer[:0], false
	}
	if !o.spend(n) {
		return buffer[:0], false
	}
	buffer = slices.Grow(buffer[:0], n)[:n]
	clear(buffer)
	return buffer, true
}

func (o *Output) tooLarge() {
	o.Undecoded(Undecoded{Why: fmt.Sprintf("has a part that is larger than the limit of %d MiB", MaxPart>>20)})
}

// drain reads a decompressed stream into the room of buffer. After an error it returns what came before.
func (o *Output) drain(buffer []byte, r io.Reader) ([]byte, error) {
	for buffer = buffer[:0]; len(buffer) <= MaxPart; {
		buffer = slices.Grow(buffer, 4<<10)
		n, err := r.Read(buffer[len(buffer):cap(buffer)])
		if buffer = buffer[:len(buffer)+n]; !o.spend(n) || err == io.EOF {
			return buffer, nil
		} else if err != nil {
			return buffer, err
		}
	}
	o.tooLarge()
	return buffer, nil
}

// readAt returns size bytes of a file in the room of buffer.
func readAt(file *io.SectionReader, buffer []byte, offset, size int64) ([]byte, error) {
	if offset < 0 || size < 0 || size > min(MaxPart, file.Size()-offset) {
		return nil, Undecoded{Why: "is cut short or damaged, or has a part that is too large to decode"}
	}
	buffer = slices.Grow(buffer[:0], int(size))[:size]
	_, err := io.ReadFull(io.NewSectionReader(file, offset, size), buffer)
	return buffer, err
}

// brokenPart is for compressed data that cannot be decoded to its end.
var brokenPart = Undecoded{Why: "has compressed data that is cut up or partly overwritten"}
