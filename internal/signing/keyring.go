package signing

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Keyring holds public keys by id. It is safe for concurrent use.
type Keyring map[string]ed25519.PublicKey

// NewKeyring reads keys written as PEM, as base64 or as hexadecimal.
func NewKeyring(keys map[string]string) (Keyring, error) {
	ring := Keyring{}
	for _, id := range slices.Sorted(maps.Keys(keys)) {
		key, err := parseKey(keys[id])
		if err != nil {
			return nil, fmt.Errorf("key %q %w", id, err)
		}
		ring[id] = key
	}
	return ring, nil
}

func parseKey(text string) (ed25519.PublicKey, error) {
	if strings.Contains(text, "PRIVATE KEY") {
		return nil, errors.New("is a private key; replace it with what `openssl pkey -pubout` prints")
	}
	// YAML folds the lines of a PEM block unless it is written with |, so its frame is cut off by hand.
	body := strings.NewReplacer("-----BEGIN PUBLIC KEY-----", "", "-----END PUBLIC KEY-----", "").Replace(text)
	body = strings.Join(strings.Fields(body), "")
	raw, err := hex.DecodeString(body)
	if err != nil {
		raw = decodeBase64(body)
	}
	if len(raw) == ed25519.PublicKeySize {
		return raw, nil
	}
	parsed, _ := x509.ParsePKIXPublicKey(raw)
	if key, ok := parsed.(ed25519.PublicKey); ok {
		return key, nil
	}
	return nil, errors.New("is not an Ed25519 public key; give the PEM text itself, or the 32 bytes in base64 or hexadecimal")
}

// decodeBase64 takes either alphabet, padded or not. It returns nil for anything else.
func decodeBase64(text string) []byte {
	encoding := base64.RawURLEncoding
	if strings.ContainsAny(text, "+/") {
		encoding = base64.RawStdEncoding
	}
	raw, err := encoding.Strict().DecodeString(strings.TrimRight(text, "="))
	if err != nil {
		return nil
	}
	return raw
}

// Fault is why a signature is refused. It suits the kind of a finding.
type Fault string

// The faults. Sound is the absence of one.
const (
	Sound      Fault = ""
	Unsigned   Fault = "unsigned"
	Malformed  Fault = "malformed signature"
	UnknownKey Fault = "unknown key"
	Mismatch   Fault = "signature mismatch"
)

// Explain words the fault as a clause.
func (f Fault) Explain() string {
	switch f {
	case Unsigned:
		return "there is no signature"
	case Malformed:
		return "the signature is not written ed25519:<base64url>:<key id>"
	case UnknownKey:
		return "the signature names a key that the config's keys do not list"
	case Mismatch:
		return "the signature does not match: the item changed after signing, or another key signed it"
	default:
		return "the signature is sound"
	}
}

const scheme = "ed25519:"

var canonicalizers = sync.Pool{New: func() any { return new(Canonicalizer) }}

// Verify checks signature, a member of doc at any depth, against the canonical
// form of doc without that member and without those in omit.
func (k Keyring) Verify(doc, signature jsontree.Value, omit ...jsontree.Value) Fault {
	if !signature.IsSet() || signature.Raw() == `""` {
		return Unsigned
	}
	rest, named := strings.CutPrefix(signature.Str(), scheme)
	encoded, id, _ := strings.Cut(rest, ":")
	raw := decodeBase64(encoded)
	if !named || id == "" || len(raw) != ed25519.SignatureSize {
		return Malformed
	}
	key, known := k[id]
	if !known {
		return UnknownKey
	}
	c := canonicalizers.Get().(*Canonicalizer)
	defer canonicalizers.Put(c)
	if form, err := c.Form(doc, append(slices.Clip(omit), signature)...); err != nil || !ed25519.Verify(key, form, raw) {
		return Mismatch
	}
	return Sound
}

// Sign returns the signature that Verify accepts for doc without the members in omit.
func Sign(key ed25519.PrivateKey, id string, doc jsontree.Value, omit ...jsontree.Value) (string, error) {
	form, err := new(Canonicalizer).Form(doc, omit...)
	if err != nil {
		return "", err
	}
	return scheme + base64.RawURLEncoding.EncodeToString(ed25519.Sign(key, form)) + ":" + id, nil
}
