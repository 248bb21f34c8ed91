// Package codec holds the ways in which a file can hide a text or a vector from
// a search for its bytes. Each is one value, in a file of its own and in one of the lists here.
package codec

import (
	"encoding/binary"
	"io"
)

// The lists, in the order in which their entries are tried.
var (
	Archives = []*Archive{&gzipStream, &zstdStream, &tarArchive}
	Blocks   = []*Block{&Pglz}
	Texts    = []*Text{&utf16LE, &utf16BE, &jsonEscapes}
	Vectors  = []*Vector{&float64s, &decimals}
)

// Archive is a whole file that is compressed, or holds others.
type Archive struct {
	Name string
	// Is recognises the file by its first 512 bytes, or all that it has.
	Is func(head []byte) bool
	// Open hands each file within to member. A compressed stream has one, without a name.
	Open func(r io.Reader, member func(name string, r io.Reader) error) error
}

// Block is a compression of parts of a file. A store system says which of its files have it.
type Block struct {
	Name string
	// Find hands yield what each part in data decodes to, which is valid only during the call.
	Find func(data []byte, yield func(offset int, value []byte))
	// Spell, if set, returns the streams that a text may become, by which a part that has lost its start is known.
	Spell func(text []byte) [][]byte
}

// Text is a spelling of text. It has one of the two functions.
type Text struct {
	Name string
	// Spell writes a text in units of two bytes, to be searched for as it is.
	Spell func(text string) []byte
	// Undo decodes each stretch of data that is so spelled into r, and then calls visit.
	Undo func(data []byte, r *Region, visit func())
}

// Vector is a way to write components, other than as the float32s in which the search keeps them.
type Vector struct {
	Name string
	// At reads the component with which b starts.
	At func(b []byte) float32
	// Size is that of a component, where all have the same. Its byte at
	// Exponent, less the sign, then lies from Low to High in any likely one.
	Size, Exponent int
	Low, High      byte
	// Lists, where sizes vary, visits the lists in data with the offset of each component in
	// them. It may step over one of fewer than stride. room is for the offsets, and is kept between calls.
	Lists func(data []byte, stride int, room *[]int, visit func(start int, list []byte, offsets []int))
}

var le = binary.LittleEndian
