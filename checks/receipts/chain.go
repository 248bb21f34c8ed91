package receipts

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/signing"
)

var brokenChain = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "broken-receipt-chain",
		Clause:      "Way:P5 §3.3",
		Title:       "The hash chain of the deletion receipts is broken",
		Demands:     "Each receipt holds the hash of the one before it, so that none can be removed, moved or changed unseen.",
		Needs:       needsReceipts,
		Limits:      "Entries removed from the end show only if receipts.head is declared. An export has no order of its own, so tombstones out of order there are a flag.",
		Remedy:      "Restore the receipts from a backup and find what rewrote them. docs/reference/receipts.md defines the bytes that are hashed.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Finish: func(p *checks.Pass, f *Facts) {
		own := slices.DeleteFunc(slices.Clone(f.Entries), Entry.isForeign)
		chain := signing.Chain{Starts: f.Starts, Heads: f.judgeLedgers(p, len(own) > 0)}
		logged := map[signing.Digest]bool{}
		var unlinked []Entry
		for _, e := range own {
			if e.InExport && logged[e.Self] {
				continue // the export repeats a receipt of the log
			}
			logged[e.Self] = !e.InExport
			if e.Linked {
				chain.Add(e.Link)
			} else {
				unlinked = append(unlinked, e)
			}
		}
		p.Examined(chain.Len() + len(unlinked))
		for _, e := range unlinked {
			outcome := checks.Flagged
			if chain.Len() > 0 {
				outcome = checks.Failed
			}
			p.Reportf(outcome, linkPlace(e.Link, "placeholder"), "hash_chain_prev is not a SHA-256 hash, so nothing ties this receipt to another")
			p.Lacks("needs receipts whose hash_chain_prev is a real hash")
		}
		for _, b := range chain.Breaks() {
			outcome := checks.Failed
			if !logged[b.Self] && (b.Damage == signing.Reordered || b.Damage == signing.UnknownStart && !f.ExportComplete) {
				outcome = checks.Flagged
			}
			p.Reportf(outcome, linkPlace(b.Link, string(b.Damage)), "%s", b.Explain())
		}
		if chain.Len() > 0 && len(chain.Heads) == 0 {
			noteNoHead(p, chain.Last())
		}
	},
}

func noteNoHead(p *checks.Pass, last signing.Link) {
	p.Limitf("receipts cut off the end of the chain would not show; declare receipts.head")
	p.ProfileLacks("needs the hash of the newest receipt (receipts.head in wayaudit.yaml)")
	p.Notef("the last receipt read has the hash %s", last.Self)
}

func linkPlace(l signing.Link, kind string) checks.Place {
	return checks.Place{Subject: l.Subject, Path: l.Path, Line: l.Line, Kind: kind, Key: l.Self.String()}
}

var badSignature = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "bad-receipt-signature",
		Clause:      "Way:P5 §3.3",
		Title:       "A deletion receipt is not signed by a known key",
		Demands:     "Each receipt has an Ed25519 signature over its RFC 8785 form.",
		Needs:       needsReceipts + ", and the public keys (keys)",
		Limits:      "Shows who wrote the receipt, not that the deletion took place. Without keys, only a missing signature shows, and a receipt of the Tombstone program that does not match the key that it carries.",
		Remedy:      "Sign each receipt as docs/reference/receipts.md says, and list the public key under keys.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, it *Item) {
		if !it.Keyed && it.Fault != signing.Unsigned && it.Fault != signing.Mismatch {
			p.Lacks("needs the signers' public keys (keys in wayaudit.yaml)")
			return
		}
		p.Examined(1)
		if it.Fault != signing.Sound {
			p.Failf(it.place(string(it.Fault)), "%s", it.Fault.Explain())
		}
	},
	Finish: func(p *checks.Pass, f *Facts) { f.judgeSigners(p) },
}
