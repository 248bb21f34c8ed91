// Package keyed finds ids, identifiers, texts and vectors by their keyed
// digests, so that a search needs no copy of what it looks for.
package keyed

import (
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"math/bits"

	"github.com/wayaudit/wayaudit/internal/evidence/fold"
)

// Key makes digests. It is safe for concurrent use.
type Key struct {
	mac []byte
	// gear has a number for each byte, the same for both cases of an ASCII letter.
	gear   [256]uint64
	mixers [2]uint64
}

// NewKey derives a key. Digests under different salts cannot be compared.
func NewKey(secret, salt []byte) *Key {
	k := new(Key)
	material, _ := hkdf.Key(sha256.New, secret, salt, "wayaudit ticket 1", sha256.Size+8*(len(k.gear)+len(k.mixers))) // within HKDF's limit
	k.mac, material = material[:sha256.Size], material[sha256.Size:]
	for c := range k.gear {
		k.gear[c] = binary.LittleEndian.Uint64(material[8*int(fold.LowerASCII([]byte{byte(c)})[0]):])
	}
	for i := range k.mixers {
		k.mixers[i] = binary.LittleEndian.Uint64(material[8*(len(k.gear)+i):]) | 1
	}
	return k
}

// Form says what a digest is of, and so how it is looked for.
type Form byte

// The forms. Their values are part of a ticket.
const (
	// Piece is a part of a folded text, and Components a part of a vector.
	Piece      Form = 't'
	Components Form = 'v'
	// ID is matched in its own letter case, and the next two in any. None may be part of a longer one.
	ID      Form = 'i'
	Address Form = 'a'
	Name    Form = 'n'
	// Phone is a number with its country code, and National such a number without
	// it. Local is a number whose country is not known.
	Phone    Form = 'p'
	National Form = 'q'
	Local    Form = 'l'
	// Whole is a value that is only ever compared, and not searched for.
	Whole Form = 'w'
)

// Digest is the start of an HMAC-SHA-256.
type Digest [16]byte

// Needle is one thing to search for.
type Needle struct {
	Form Form
	// Size counts its bytes or its components.
	Size int
	// Hint is a short, fast hash, which spares the search a digest at every byte.
	Hint   uint32
	Digest Digest

	// tail is the last eight bytes of a text that is at hand, by which it is found faster. A ticket never has them.
	tail uint64
}

const hintBits = 24

func (k *Key) hint(h uint64) uint32 {
	hi, lo := bits.Mul64(h^k.mixers[0], k.mixers[1])
	return uint32((hi ^ lo) >> (64 - hintBits))
}

// spans are the numbers of bytes, at the end of a needle, from which its hint may be made.
var spans = [...]int{32, 8, MinSize}

// MinSize is the size in bytes of the shortest text that can be a needle.
const MinSize = 4

// spanOf returns the index of the widest span that fits.
func spanOf(size int) (i int) {
	for i < len(spans)-1 && spans[i] > size {
		i++
	}
	return i
}

// Hasher makes digests under one key. It serves one goroutine.
type Hasher struct {
	key    *Key
	mac    hash.Hash
	buffer []byte
}

// Hasher returns a new one.
func (k *Key) Hasher() *Hasher { return &Hasher{key: k, mac: hmac.New(sha256.New, k.mac)} }

func (h *Hasher) digest(form Form, data []byte) Digest {
	if h.buffer = append(append(h.buffer[:0], byte(form)), data...); form == Piece || form == Address || form == Name {
		fold.LowerASCII(h.buffer)
	}
	h.mac.Reset()
	h.mac.Write(h.buffer)
	h.buffer = h.mac.Sum(h.buffer[:0])
	return Digest(h.buffer)
}

// Whole returns the digest of a value, such as a record's id.
func (h *Hasher) Whole(value string) Digest { return h.digest(Whole, []byte(value)) }

// Text returns the needle for a text of at least [MinSize] bytes.
func (h *Hasher) Text(form Form, text string) Needle {
	data := []byte(text)
	n := Needle{Form: form, Size: len(data), Hint: h.key.hint(h.key.rolling(data, spans[spanOf(len(data))])), Digest: h.digest(form, data)}
	if len(data) >= tailSize && form != Piece {
		n.tail = binary.LittleEndian.Uint64(data[len(data)-tailSize:])
	}
	return n
}

// rolling hashes the last span bytes of data. Each byte shifts the earlier ones, so that the sum forgets those before.
func (k *Key) rolling(data []byte, span int) (sum uint64) {
	shift := uint(64 / span)
	for _, c := range data {
		sum = sum<<(shift&63) + k.gear[c]
	}
	return sum
}

// MinText is the size in bytes under which a text is too short to tell apart.
const MinText = 12

// Pieces cuts a text into pieces of 32 to 63 bytes; a shorter text is one piece.
// They do not overlap, or the secret's holder could grow a known piece byte by byte.
func (h *Hasher) Pieces(text string) (pieces []Needle) {
	if text = fold.Text(text); len(text) < MinText {
		return nil
	}
	n := max(len(text)/spans[0], 1)
	for i := range n {
		if piece := text[i*len(text)/n : (i+1)*len(text)/n]; !Monotonous([]byte(piece)) {
			pieces = append(pieces, h.Text(Piece, piece))
		}
	}
	return pieces
}

// Monotonous reports whether a piece has too few different bytes to mean anything, as padding and rules have.
func Monotonous(piece []byte) bool {
	var seen uint64
	for _, c := range piece {
		if seen |= 1 << (c&31 | c>>1&32); bits.OnesCount64(seen) > 3 {
			return false
		}
	}
	return true
}

// Memory is the digests of one memory.
type Memory struct {
	// Text is empty but not nil for a text that is too short.
	Text []Needle
	// Vectors has the pieces of the vector as given and, if that differs, normalised.
	Vectors [][]Needle
}
