// Package receipts checks the proof that a system keeps of its deletions (P5, §3.3).
package receipts

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/receipt"
	"github.com/wayaudit/wayaudit/internal/signing"
)

const needsReceipts = "tombstones in the export, or deletion logs (receipts.logs in wayaudit.yaml)"

// Item is a receipt with the verdict on its signature.
type Item struct {
	*receipt.Receipt
	// Keyed says whether there were keys to verify the signature with.
	Keyed bool
	Fault signing.Fault
}

func (it *Item) place(kind string) checks.Place {
	return checks.Place{Subject: it.Subject(), Path: it.Path, Line: it.Line, Kind: kind, Key: it.Request() + strings.Join(it.Levels(), " ")}
}

// Entry is what is kept of a receipt for the checks across receipts.
type Entry struct {
	signing.Link
	// Linked is set if hash_chain_prev is a hash, and so is in Prev.
	Linked   bool
	InExport bool
	Request  string
	Levels   []string

	// erasure and ledger are set for what the Tombstone program wrote.
	erasure *receipt.Erasure
	ledger  *receipt.LedgerLine
	keyed   bool
}

func (e Entry) isForeign() bool { return e.erasure != nil || e.ledger != nil }

// Entry returns the part of the item that may outlive it.
func (it *Item) Entry(c *signing.Canonicalizer) Entry {
	prev, linked := signing.ParseDigest(it.Prev.Str())
	e := Entry{Linked: linked, InExport: it.InExport, Request: strings.Clone(it.Request()), Link: signing.Link{
		Prev: prev, Self: c.Digest(it.Doc), Path: it.Path, Line: it.Line, Subject: strings.Clone(it.Subject()),
		Verified: it.Keyed && it.Fault == signing.Sound, Altered: it.Fault == signing.Mismatch,
	}}
	if e.erasure, e.ledger, e.keyed = it.Erasure, it.Ledger, it.Keyed; it.Ledger != nil {
		e.Prev, e.Self = it.Ledger.Prev, it.Ledger.Self
	}
	for _, level := range it.Levels() {
		e.Levels = append(e.Levels, strings.Clone(level))
	}
	return e
}

// Facts are all the receipts, and what the config claims of them.
type Facts struct {
	// Entries has those of the deletion logs, then the export's tombstones.
	Entries       []Entry
	Starts, Heads []signing.Digest
	Levels        []string
	// ExportComplete says that the export is the whole store.
	ExportComplete bool
	// Retest is nil unless there are receipts of the Tombstone program and a store to hold them against.
	Retest *deletion.Retest
}

// All lists the checks.
var All = []checks.Stream[*Item, *Facts]{Incomplete, brokenChain, badSignature, missingLayerCount, personalData, missingLevel, admittedResidue, contradicted}
