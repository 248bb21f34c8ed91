package signing

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Digest names an entry of a chain. The zero value is what the first entry links to.
type Digest [sha256.Size]byte

// Digest hashes the canonical form of a whole entry, signature included. An
// entry without such a form is hashed as it is written.
func (c *Canonicalizer) Digest(entry jsontree.Value) Digest {
	form, err := c.Form(entry)
	if err != nil {
		form = []byte(entry.Raw())
	}
	return sha256.Sum256(form)
}

// ParseDigest reads 64 hexadecimal digits, with or without "sha256:" before them.
func ParseDigest(text string) (d Digest, ok bool) {
	text = strings.TrimPrefix(text, "sha256:")
	if len(text) != 2*len(d) {
		return d, false
	}
	_, err := hex.Decode(d[:], []byte(text))
	return d, err == nil
}

func (d Digest) String() string { return "sha256:" + hex.EncodeToString(d[:]) }
