// Package codec holds the ways in which a file can hide a text or a vector from
// a search for its bytes. Each is one value, in a file of its own and in one of the lists here.
package codec

import (
	"bytes"
	"encoding/binary"
	"io"
	"iter"

	"github.com/wayaudit/wayaudit/internal/evidence/survey"
)

// The lists, in the order in which their entries are tried.
var (
	Archives = []*Archive{&gzipStream, &zstdStream, &xzStream, &bzip2Stream, &lz4Stream, &snappyStream, &zlibStream, &zipArchive, &tarArchive}
	Blocks   = []*Block{&Frames, &Toast, &PageImages, &LZF, &WiredTiger, &WiredTigerLog, &LevelDB, &Parquet, &Lance}
	Texts    = []*Text{&utf16Text, &utf16LE, &utf16BE, &jsonEscapes, &percentText, &base64Text, &hexText}
	Vectors  = []*Vector{&Float32s, &float64s, &float16s, &bfloat16s, &bigFloat32s, &bigFloat64s, &tagged64s, &tagged32s, &decimals, &bsonDoubles}
)

// Archive is a whole file that is compressed, or holds others.
type Archive struct {
	Name string
	// Magic is how the file starts. Is, if set, has the last word, going by its first 512 bytes or all that it has.
	Magic string
	Is    func(head []byte) bool
	// Open hands each file within to member. A compressed stream has one, without a name.
	Open func(r io.Reader, member func(name string, r io.Reader) error) error
	// Frame, if set, hands use the one stream with which data starts, and returns the size of that in data.
	// It is for streams that lie among other bytes. data starts with Magic, which may be chance.
	Frame func(data []byte, use func(io.Reader)) (size int)
}

// ArchiveOf returns the kind of archive that starts with head, or nil.
func ArchiveOf(head []byte) *Archive {
	for _, a := range Archives {
		if a.Open != nil && (a.Is != nil && a.Is(head) || a.Is == nil && bytes.HasPrefix(head, []byte(a.Magic))) {
			return a
		}
	}
	return nil
}

// Block is a compression of parts of a file. A store system says which of its files have it.
// It has one of Find and Read.
type Block struct {
	Name string
	// Find decodes the parts that start in a window of the file. It runs on any core.
	Find func(in Window, out *Output)
	// Read decodes all that the file holds, for a format that needs random access.
	Read func(file *io.SectionReader, out *Output) error
	// Spell, if set, returns the streams that a text may become, by which a part that has lost its start is known.
	Spell func(text []byte) [][]byte
}

// Window is a stretch of a file. What follows its first Own bytes is there only to complete a part.
type Window struct {
	Data []byte
	Own  int
	// Starts, if set, has the only parts in which a compressed stream may start.
	Starts []survey.Span
	// First says that the file starts here.
	First bool
	// Beyond, if set, reads up to size bytes of the file from an offset in the window, for a part that does not end in it.
	Beyond func(at, size int) []byte
}

// from returns up to size bytes from an offset in the window.
func (in Window) from(at, size int) []byte {
	if at+size > len(in.Data) && in.Beyond != nil {
		if data := in.Beyond(at, size); len(data) > len(in.Data)-at {
			return data
		}
	}
	return in.Data[at:min(at+size, len(in.Data))]
}

// Text is a spelling of text. It has one of the two functions.
type Text struct {
	Name string
	// Spell writes a text in units of two bytes, to be searched for as it is. It returns nil where there is no need.
	Spell func(text string) []byte
	// Undo decodes each stretch that is so spelled into r, and then calls visit.
	Undo func(in survey.Map, r *Region, visit func())
	// Binary says that what it decodes may be any bytes.
	Binary bool
}

// Vector is a way to write components.
type Vector struct {
	Name string
	// At reads the component with which b starts.
	At func(b []byte) float32
	// Error is how far a component may be off, as a share of itself, in a form that is coarser than float32.
	Error float32
	// Size is that of a component, where all have the same. Its byte at
	// Exponent, less the sign, then lies from Low to High in any likely one.
	Size, Exponent int
	Low, High      byte
	// Lists, where sizes vary, visits the lists with the offset of each component in
	// them. It may step over one of fewer than stride. room is for the offsets, and is kept between calls.
	Lists func(in survey.Map, stride int, room *[]int, visit func(start int, list []byte, offsets []int))
}

var le, be = binary.LittleEndian, binary.BigEndian

// each has the lowest bit of each byte of a word.
const each = 0x0101010101010101

// occurrencesIn yields each offset in the spans at which data has mark.
func occurrencesIn(data []byte, spans []survey.Span, mark string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, span := range spans {
			for at := range occurrences(data[span.Start:], span.End-span.Start, mark) {
				if !yield(span.Start + at) {
					return
				}
			}
		}
	}
}

// occurrences yields each offset under end at which data has mark.
func occurrences(data []byte, end int, mark string) iter.Seq[int] {
	return func(yield func(int) bool) {
		data, mark := data[:max(min(len(data), end+len(mark)-1), 0)], []byte(mark)
		for at := 0; ; at++ {
			next := bytes.Index(data[at:], mark)
			if at += next; next < 0 || !yield(at) {
				return
			}
		}
	}
}
