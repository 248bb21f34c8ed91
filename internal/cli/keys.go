package cli

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"fmt"
)

// readKey returns both halves of a private key, or the one of a public key.
func readKey(path string) (ed25519.PrivateKey, ed25519.PublicKey, error) {
	data, err := readText("key", path)
	if err != nil {
		return nil, nil, err
	}
	problem := "not an Ed25519 key in PEM form; make one with `openssl genpkey -algorithm ed25519`"
	switch block, _ := pem.Decode(data); {
	case block == nil:
	case block.Type == "ENCRYPTED PRIVATE KEY":
		problem = "the key is encrypted; pass it through `openssl pkey` first"
	case block.Type == "PUBLIC KEY":
		key, _ := x509.ParsePKIXPublicKey(block.Bytes)
		if public, ok := key.(ed25519.PublicKey); ok {
			return nil, public, nil
		}
	default:
		key, _ := x509.ParsePKCS8PrivateKey(block.Bytes)
		if private, ok := key.(ed25519.PrivateKey); ok {
			return private, private.Public().(ed25519.PublicKey), nil
		}
	}
	return nil, nil, fmt.Errorf("read key %s: %s", path, problem)
}

func readPrivateKey(path string) (ed25519.PrivateKey, error) {
	private, _, err := readKey(path)
	if err == nil && private == nil {
		return nil, fmt.Errorf("read key %s: this is the public key; signing needs the private one", path)
	}
	return private, err
}
