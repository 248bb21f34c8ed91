package receipt

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// Erasure is a receipt of the Tombstone program, which erases one person from
// several stores and says what became of each artifact. It may be kept.
type Erasure struct {
	Path string
	Line int
	// ID names the receipt, and Trace the request, which a retry shares.
	ID, Trace string
	// Created is in Unix milliseconds.
	Created float64
	// Signer is the public key that the receipt carries.
	Signer string
	// Previous is the hash that it gives for the ledger line of the receipt before it.
	Previous string
	// Digest is the same for a receipt's own file and for its copy in the ledger.
	Digest    signing.Digest
	Artifacts []Artifact
}

// Artifact is something that was derived from the person's data: a document, a chunk, a vector or a model.
type Artifact struct {
	ID string
	// Store is Tombstone's name for the store, and Key the artifact's id in it.
	Store, Key string
	Outcome    Outcome
	// Level is in upper case. It is the highest that passed if the artifact is
	// Verified, and otherwise the one at which Tombstone stopped, if any.
	Level string
	// Canaries counts the planted texts that the model was asked for.
	Canaries float64
	// Vector is the start of the erased vector, if there was one.
	Vector []float32
}

// Outcome is what Tombstone concluded about an artifact.
type Outcome string

// The outcomes.
const (
	Verified   Outcome = "verified"
	Residual   Outcome = "residual"
	Unverified Outcome = "unverified"
	OutOfScope Outcome = "out_of_scope"
	NeedsHuman Outcome = "needs_human"
)

// Outcomes lists them all.
var Outcomes = []Outcome{Verified, Residual, Unverified, OutOfScope, NeedsHuman}

// Passed reports whether Tombstone tested the artifact at a level and found
// nothing. It tests in a fixed order, and stops at the first level that does
// not pass. It never vouches for SEMANTIC.
func (a Artifact) Passed(level string) bool {
	order := []string{"LOGICAL", "PHYSICAL", "MODEL", "SEMANTIC"}
	asked, reached := slices.Index(order, level), slices.Index(order, a.Level)
	if level == "MODEL" && a.Canaries == 0 || level == "SEMANTIC" || asked < 0 {
		return false
	}
	return asked < reached || asked == reached && a.Outcome == Verified
}

// levels returns those that hold for all the artifacts. Only a model is tested at MODEL, and there must be one.
func (e *Erasure) levels() (levels []string) {
	erased := slices.DeleteFunc(slices.Clone(e.Artifacts), func(a Artifact) bool { return a.Outcome == NeedsHuman })
	for _, level := range [...]string{"LOGICAL", "PHYSICAL"} {
		if slices.ContainsFunc(erased, func(a Artifact) bool { return !a.Passed(level) }) {
			return levels
		}
		levels = append(levels, level)
	}
	models := slices.DeleteFunc(erased, func(a Artifact) bool { return a.Level != "MODEL" && a.Canaries == 0 })
	if len(models) > 0 && !slices.ContainsFunc(models, func(a Artifact) bool { return !a.Passed("MODEL") }) {
		levels = append(levels, "MODEL")
	}
	return levels
}

// LedgerLine is the place of a line in Tombstone's ledger. It may be kept.
type LedgerLine struct {
	// Link has the two hashes that the line states. Altered is set if it is not that of the line.
	signing.Link
	// Seq is the line's number, from 0, or -1 if it has none.
	Seq float64
}

// ofTombstone reads a receipt of Tombstone or a line of its ledger, and returns nil for anything else.
func ofTombstone(path string, line int, doc jsontree.Value) *Receipt {
	r := &Receipt{Path: path, Line: line}
	switch {
	case signing.IsTombstoneLine(doc):
		prev, linked := signing.ParseDigest(doc.Get("prev").Str())
		self, _ := signing.ParseDigest(doc.Get("hash").Str())
		r.Ledger = &LedgerLine{Link: signing.Link{Prev: prev, Self: self, Path: path, Line: line, Altered: !linked || self != signing.TombstoneHash(doc)}, Seq: -1}
		if seq, ok := doc.Get("seq").Float(); ok {
			r.Ledger.Seq = seq
		}
		if doc.Get("type").Str() != "receipt" {
			return r
		}
		doc = doc.Get("body")
	case !doc.Has("receipt_id", "statuses", "journal_head"):
		return nil
	}
	text := func(key string) string { return strings.Clone(doc.Get(key).Str()) }
	r.Doc, r.Log, r.Erasure = doc, doc, &Erasure{
		Path: path, Line: line, ID: text("receipt_id"), Trace: text("trace_id"), Signer: text("public_key"), Previous: text("prev_receipt_hash"),
		Digest: sha256.Sum256(signing.Python{}.Append(nil, doc)),
	}
	r.Erasure.Created, _ = doc.Get("created_ms").Float()
	for _, list := range [...]string{"statuses", "needs_human"} {
		for status := range doc.Get(list).Elements() {
			r.Erasure.Artifacts = append(r.Erasure.Artifacts, artifactOf(status))
		}
	}
	return r
}

func artifactOf(status jsontree.Value) Artifact {
	text := func(keys ...string) string { return strings.Clone(status.Get(keys...).Str()) }
	a := Artifact{
		ID: text("artifact", "artifact_id"), Store: text("artifact", "store"), Key: text("artifact", "store_key"),
		Outcome: Outcome(text("outcome")), Level: strings.ToUpper(text("level")),
	}
	a.Canaries, _ = status.Get("measurement", "canary_total").Float()
	if packed, err := hex.DecodeString(status.Get("artifact", "embedding_fingerprint").Str()); err == nil && len(packed)%4 == 0 {
		for component := range slices.Chunk(packed, 4) {
			a.Vector = append(a.Vector, math.Float32frombits(binary.LittleEndian.Uint32(component)))
		}
	}
	return a
}

// Claim is what a receipt says of one artifact.
type Claim struct {
	Artifact
	In *Erasure
}

// Claims returns the newest word on each artifact, since an erasure that left something is run again.
func Claims(erasures []*Erasure) (claims []Claim) {
	type name struct{ store, id string }
	index := map[name]int{}
	for _, e := range slices.SortedStableFunc(slices.Values(erasures), func(a, b *Erasure) int { return cmp.Compare(a.Created, b.Created) }) {
		for _, a := range e.Artifacts {
			i, known := index[name{a.Store, a.ID}]
			switch {
			case !known:
				index[name{a.Store, a.ID}], claims = len(claims), append(claims, Claim{a, e})
			case claims[i].In.Digest != e.Digest:
				claims[i] = Claim{a, e}
			}
		}
	}
	return claims
}
