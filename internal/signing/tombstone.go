package signing

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/hex"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// IsTombstoneLine reports whether v is a line of the ledger or the journal of the Tombstone program.
func IsTombstoneLine(v jsontree.Value) bool { return v.Has("seq", "prev", "type", "body", "hash") }

// TombstoneHash returns the hash that such a line must state.
func TombstoneHash(line jsontree.Value) Digest {
	return sha256.Sum256(Python{}.Append(nil, line, "hash"))
}

// VerifyTombstone checks the signature of a receipt of the Tombstone program.
// The receipt carries its key, which must be on the ring unless the ring is empty.
func (k Keyring) VerifyTombstone(receipt jsontree.Value) Fault {
	if receipt.Get("signature").Scalar() == "" {
		return Unsigned
	}
	signature, badSignature := hex.DecodeString(receipt.Get("signature").Str())
	key, badKey := hex.DecodeString(receipt.Get("public_key").Str())
	switch {
	case badSignature != nil || badKey != nil || len(key) != ed25519.PublicKeySize:
		return Mismatch
	case len(k) > 0 && !k.holds(key):
		return UnknownKey
	case !ed25519.Verify(key, Python{}.Append(nil, receipt, "signature", "public_key"), signature):
		return Mismatch
	}
	return Sound
}

func (k Keyring) holds(key ed25519.PublicKey) bool {
	for _, declared := range k {
		if declared.Equal(key) {
			return true
		}
	}
	return false
}
