package checks

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// Fingerprint identifies a finding across runs. It omits path and line, since
// exports get renamed and reordered, and is a hash, so it holds no content.
type Fingerprint uint64

func fingerprint(check string, at Place) Fingerprint {
	text := make([]byte, 0, 256)
	for _, part := range [...]string{check, at.Subject, at.Kind, at.Key} {
		text = append(append(text, part...), 0)
	}
	sum := sha256.Sum256(text)
	return Fingerprint(binary.BigEndian.Uint64(sum[:]))
}

// String returns 16 hexadecimal digits.
func (f Fingerprint) String() string { return fmt.Sprintf("%016x", uint64(f)) }

// MarshalText writes the form that String returns.
func (f Fingerprint) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads the form that String returns.
func (f *Fingerprint) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 16, 64)
	if err != nil || len(text) != 16 {
		return fmt.Errorf("fingerprint %q is not 16 hexadecimal digits", text)
	}
	*f = Fingerprint(n)
	return nil
}

// Fingerprints is a multiset: findings that are alike share a fingerprint, and
// one more of them is still one more.
type Fingerprints []Fingerprint

// Sorted returns a sorted copy.
func (f Fingerprints) Sorted() Fingerprints {
	sorted := slices.Clone(f)
	slices.Sort(sorted)
	return sorted
}

// Minus returns, sorted, what remains when each of other cancels one equal fingerprint.
func (f Fingerprints) Minus(other Fingerprints) Fingerprints {
	sorted, other := f.Sorted(), other.Sorted()
	rest := sorted[:0]
	for _, id := range sorted {
		for len(other) > 0 && other[0] < id {
			other = other[1:]
		}
		if len(other) > 0 && other[0] == id {
			other = other[1:]
		} else {
			rest = append(rest, id)
		}
	}
	return rest
}

// MarshalText writes base64 over eight big-endian bytes for each fingerprint,
// so that a million findings are one string of 11 MB.
func (f Fingerprints) MarshalText() ([]byte, error) {
	packed := make([]byte, 0, 8*len(f))
	for _, id := range f {
		packed = binary.BigEndian.AppendUint64(packed, uint64(id))
	}
	return base64.StdEncoding.AppendEncode(nil, packed), nil
}

// UnmarshalText reads what MarshalText wrote.
func (f *Fingerprints) UnmarshalText(text []byte) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(packed)%8 != 0 {
		return errors.New("a list of fingerprints is damaged")
	}
	*f = make(Fingerprints, 0, len(packed)/8)
	for id := range slices.Chunk(packed, 8) {
		*f = append(*f, Fingerprint(binary.BigEndian.Uint64(id)))
	}
	return nil
}
