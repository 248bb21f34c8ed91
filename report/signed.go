package report

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"
)

const (
	payloadType   = "application/vnd.in-toto+json"
	statementType = "https://in-toto.io/Statement/v1"
	predicateType = "https://github.com/wayaudit/wayaudit/report/v1"
)

// statement is an in-toto statement: the report, said of the evidence.
type statement struct {
	Type          string    `json:"_type"`
	Subject       []subject `json:"subject"`
	PredicateType string    `json:"predicateType"`
	Predicate     *Report   `json:"predicate"`
}

type subject struct {
	Name   string `json:"name"`
	Digest digest `json:"digest"`
}

type digest struct {
	SHA256  string `json:"sha256,omitempty"`
	DirHash string `json:"dirHash,omitempty"`
}

// subjects lists each file once, though it may have been evidence of two kinds, and then the audited tree.
func subjects(r *Report) []subject {
	all, seen := []subject{}, map[subject]bool{}
	for _, e := range r.Evidence {
		if s := (subject{e.Path, digest{SHA256: e.SHA256}}); !seen[s] {
			all, seen[s] = append(all, s), true
		}
	}
	if r.Config.TreeDigest != "" {
		all = append(all, subject{r.Config.Target, digest{DirHash: r.Config.TreeDigest}})
	}
	return all
}

// WriteSigned writes a DSSE envelope around an in-toto statement whose
// subjects are the evidence and whose predicate is the report.
func WriteSigned(w io.Writer, r *Report, key ed25519.PrivateKey) error {
	payload, err := json.Marshal(statement{statementType, subjects(r), predicateType, r})
	if err != nil {
		return err
	}
	id, err := dsse.SHA256KeyID(key.Public())
	if err != nil {
		return err
	}
	encode := base64.StdEncoding.EncodeToString
	return writeIndented(w, dsse.Envelope{
		PayloadType: payloadType, Payload: encode(payload),
		Signatures: []dsse.Signature{{KeyID: id, Sig: encode(ed25519.Sign(key, dsse.PAE(payloadType, payload)))}},
	})
}

// ErrSignature means that an envelope was not signed, as it stands, with the key.
var ErrSignature = errors.New("the signature does not match: the report was changed, or signed with another key")

// Verify returns the report in an envelope that was signed with the key.
func Verify(data []byte, key ed25519.PublicKey) (*Report, error) {
	envelope, payload, err := openEnvelope(data)
	if err != nil {
		return nil, err
	}
	message := dsse.PAE(envelope.PayloadType, payload)
	if !slices.ContainsFunc(envelope.Signatures, func(s dsse.Signature) bool {
		sig, err := base64.StdEncoding.DecodeString(s.Sig)
		return err == nil && ed25519.Verify(key, message, sig)
	}) {
		return nil, ErrSignature
	}
	return parseStatement(payload)
}

func openEnvelope(data []byte) (envelope dsse.Envelope, payload []byte, err error) {
	tree, err := decodeStrictly(data, &envelope)
	switch {
	case errors.Is(err, errAmbiguous):
		return envelope, nil, fmt.Errorf("the envelope was changed after it was signed: %w", err)
	case err != nil || envelope.PayloadType != payloadType:
		return envelope, nil, errors.New("not a signed report; write one with audit --sign KEY")
	}
	for key := range tree.Members() {
		if !slices.Contains([]string{"payloadType", "payload", "signatures"}, key) {
			return envelope, nil, errors.New("the envelope has a key beside its payload and signatures, which no signature covers")
		}
	}
	if payload, err = envelope.DecodeB64Payload(); err != nil {
		return envelope, nil, errors.New("the envelope's payload is not base64")
	}
	return envelope, payload, nil
}

func parseStatement(payload []byte) (*Report, error) {
	var s statement
	if _, err := decodeStrictly(payload, &s); errors.Is(err, errAmbiguous) {
		return nil, fmt.Errorf("the envelope's report is ambiguous: %w", err)
	} else if err != nil || s.Type != statementType || s.PredicateType != predicateType || s.Predicate == nil {
		return nil, errors.New("the envelope holds no wayaudit report")
	}
	if !slices.Equal(s.Subject, subjects(s.Predicate)) {
		return nil, errors.New("the statement's subjects are not the report's evidence")
	}
	return s.Predicate, s.Predicate.validate()
}
