package records

import (
	"encoding/binary"
	"encoding/hex"
)

// A packedID is an id as the index keeps it. Most ids are UUIDs, which become a
// zero and their 16 bytes. Any other is its length plus one, and then itself.
type packedID string

const (
	packedUUID = 1 + 16
	noID       = packedID("\x01")
)

func pack(id string) packedID { return packedID(appendPacked(nil, id)) }

func appendPacked(packed []byte, id string) []byte {
	if len(id) == 36 && id[8] == '-' && id[13] == '-' && id[18] == '-' && id[23] == '-' {
		var uuid [packedUUID]byte
		digits := byte(0)
		for i, at := range [...]int{0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34} {
			high, low := lowerHex[id[at]], lowerHex[id[at+1]]
			uuid[1+i], digits = high<<4|low, digits|high|low
		}
		if digits < 16 {
			return append(packed, uuid[:]...)
		}
	}
	return append(binary.AppendUvarint(packed, uint64(len(id)+1)), id...)
}

// lowerHex gives the value of a lower-case hexadecimal digit, and 16 for any other byte.
var lowerHex = func() (values [256]byte) {
	for c := range values {
		values[c] = 16
	}
	for value, c := range "0123456789abcdef" {
		values[c] = byte(value)
	}
	return values
}()

// firstPacked returns the id that a run of them starts with, and the length of its prefix.
func firstPacked(ids string) (id packedID, prefix int) {
	if ids[0] == 0 {
		return packedID(ids[:packedUUID]), 1
	}
	length, prefix := binary.Uvarint([]byte(ids[:min(len(ids), binary.MaxVarintLen32)]))
	return packedID(ids[:prefix+int(length)-1]), prefix
}

func (p packedID) String() string {
	if p[0] != 0 {
		_, prefix := firstPacked(string(p))
		return string(p[prefix:])
	}
	digits := hex.EncodeToString([]byte(p[1:]))
	return digits[:8] + "-" + digits[8:12] + "-" + digits[12:16] + "-" + digits[16:20] + "-" + digits[20:]
}
