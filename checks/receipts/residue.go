package receipts

import (
	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/receipt"
)

const needsTombstone = "the ledger or the receipts of the Tombstone program (receipts.logs in wayaudit.yaml)"

var admittedResidue = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "receipt-admits-residue",
		Clause:      "Way:P5 §3.3",
		Title:       "A deletion receipt says that something was not erased",
		Demands:     "A deletion leaves nothing behind. A sound signature shows who wrote a receipt, and not that the receipt reports success.",
		Needs:       needsTombstone,
		Limits:      "Takes the newest receipt for each artifact. What Tombstone could not verify, left for a person to decide, or measured only as a drift in retrieval is a flag. It does not look at the backups and logs that each receipt lists as out of scope.",
		Remedy:      "Read the artifact's reason in the receipt, remove the cause, and run the erasure again.",
		Criticality: checks.Critical,
	},
	Finish: func(p *checks.Pass, f *Facts) {
		if len(f.Entries) > 0 {
			p.Nothing("no receipt says what became of each artifact, as Tombstone's do")
		}
		for _, c := range receipt.Claims(f.erasures()) {
			p.Examined(1)
			p.Limitf("Tombstone's receipts do not cover what they list under out_of_scope, such as backups and write-ahead logs")
			at := erasurePlace(c.In, string(c.Outcome))
			at.Key = c.Store + " " + c.ID
			id, store := checks.Name(c.ID), checks.Name(c.Store)
			switch {
			case c.Outcome == receipt.Residual && c.Level == "SEMANTIC":
				p.Flagf(at, "the receipt says that retrieval from store %s still shows a trace of artifact %s", store, id)
			case c.Outcome == receipt.Residual:
				p.Failf(at, "the receipt says that artifact %s was still found in store %s, at level %s", id, store, checks.Name(c.Level))
			case c.Outcome == receipt.Unverified, c.Outcome == receipt.OutOfScope:
				p.Flagf(at, "the receipt says that the erasure of artifact %s from store %s could not be verified", id, store)
			case c.Outcome == receipt.NeedsHuman:
				p.Flagf(at, "the receipt says that artifact %s in store %s was not erased, and is left for a person to decide", id, store)
			case c.Outcome == receipt.Verified && c.Level == "MODEL" && c.Canaries == 0:
				p.Flagf(at, "the receipt passes model %s without asking it for any planted text, which shows nothing", id)
			}
		}
	},
}
