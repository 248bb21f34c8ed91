package receipts

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/receipt"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// erasures returns the receipts of the Tombstone program.
func (f *Facts) erasures() (all []*receipt.Erasure) {
	for _, e := range f.Entries {
		if e.erasure != nil {
			all = append(all, e.erasure)
		}
	}
	return all
}

func erasurePlace(e *receipt.Erasure, kind string) checks.Place {
	return checks.Place{Subject: e.ID, Path: e.Path, Line: e.Line, Kind: kind}
}

// judgeLedgers follows the chains of the Tombstone program, and returns the
// declared heads that are left for the other receipts to have.
func (f *Facts) judgeLedgers(p *checks.Pass, othersExist bool) (heads []signing.Digest) {
	lines := slices.DeleteFunc(slices.Clone(f.Entries), func(e Entry) bool { return e.ledger == nil })
	if len(lines) == 0 {
		if len(f.erasures()) > 0 {
			p.Lacks("Tombstone's receipts link to lines of its ledger; name ledger.jsonl under receipts.logs")
			return slices.DeleteFunc(slices.Clone(f.Heads), func(signing.Digest) bool { return !othersExist })
		}
		return f.Heads
	}
	chain, hashes := signing.Chain{Starts: f.Starts, PerFile: true}, map[signing.Digest]bool{}
	for _, e := range lines {
		hashes[e.Self] = true
	}
	for _, head := range f.Heads {
		if hashes[head] || !othersExist {
			chain.Heads = append(chain.Heads, head)
		} else {
			heads = append(heads, head)
		}
	}
	var above, receiptAbove *Entry
	for i, e := range lines {
		if above != nil && above.Path != e.Path {
			above, receiptAbove = nil, nil
		}
		judgeLine(p, e, above, receiptAbove)
		if above = &lines[i]; e.erasure != nil {
			receiptAbove = above
		} else if i > 0 && lines[i-1].Self != e.Prev {
			receiptAbove = nil // the break is reported here, and not again at the next receipt
		}
		e.Verified, e.Altered = true, false // each line is vouched for by its own hash, so what is missing is a gap
		chain.Add(e.Link)
	}
	p.Examined(chain.Len())
	for _, b := range chain.Breaks() {
		p.Failf(linkPlace(b.Link, string(b.Damage)), "%s", b.Explain())
	}
	f.judgeLoose(p, hashes)
	if len(chain.Heads) == 0 {
		noteNoHead(p, chain.Last())
	}
	return heads
}

// judgeLine holds a line against the one above it. Anyone can recompute the
// ledger's own hashes; the link inside a receipt is signed.
func judgeLine(p *checks.Pass, e Entry, above, receiptAbove *Entry) {
	opens := e.Prev == signing.Digest{}
	follows := above != nil && above.Self == e.Prev
	var signed, wanted signing.Digest
	if e.erasure != nil && (opens || follows && receiptAbove != nil) {
		if signed, _ = signing.ParseDigest(e.erasure.Previous); !opens {
			wanted = receiptAbove.Self
		}
	}
	switch {
	case e.ledger.Altered:
		p.Failf(linkPlace(e.Link, string(signing.Edit)), "the hash that this line states is not its hash: it was changed after it was written")
	case signed != wanted:
		p.Failf(linkPlace(e.Link, string(signing.GapOrEdit)), "prev_receipt_hash is not the hash of the receipt above: one was removed or changed, and the ledger's hashes were made anew")
	case opens && e.ledger.Seq != 0 || follows && e.ledger.Seq != above.ledger.Seq+1:
		p.Failf(linkPlace(e.Link, string(signing.Gap)), "seq does not follow that of the line above")
	}
}

// judgeLoose holds each receipt's own file against the ledger, which shows a ledger that was cut short.
func (f *Facts) judgeLoose(p *checks.Pass, hashes map[signing.Digest]bool) {
	recorded := map[string]signing.Digest{}
	for _, e := range f.Entries {
		if e.ledger != nil && e.erasure != nil {
			recorded[e.erasure.ID] = e.erasure.Digest
		}
	}
	for _, e := range f.Entries {
		if e.ledger != nil || e.erasure == nil {
			continue
		}
		p.Examined(1)
		previous, _ := signing.ParseDigest(e.erasure.Previous)
		switch digest, found := recorded[e.erasure.ID]; {
		case found && digest != e.erasure.Digest:
			p.Failf(erasurePlace(e.erasure, string(signing.Edit)), "this receipt differs from its copy in the ledger")
		case !found && (len(f.Starts) == 0 || hashes[previous]): // it may be older than a declared start
			p.Failf(erasurePlace(e.erasure, string(signing.Gap)), "the ledger does not have this receipt")
		}
	}
}

// judgeSigners finds a ledger with two keys, which Tombstone itself rejects. Declared keys decide where there are any.
func (f *Facts) judgeSigners(p *checks.Pass) {
	first := map[string]string{}
	for _, e := range f.Entries {
		if e.erasure == nil || e.keyed {
			continue
		}
		if signer, known := first[e.Path]; !known {
			first[e.Path] = e.erasure.Signer
		} else if signer != e.erasure.Signer {
			p.Failf(erasurePlace(e.erasure, string(signing.UnknownKey)), "this receipt carries another key than the first of its ledger; if the key was replaced, list both under keys")
		}
	}
}
