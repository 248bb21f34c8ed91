package erasure

import (
	"github.com/wayaudit/wayaudit/checks/erasure"
	"github.com/wayaudit/wayaudit/checks/receipts"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/receipt"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// startReceipts judges the logs of receipts, and asks for the tombstones in the exports.
// files has what the rest of the gate gathered, by the time that Finish is called.
func startReceipts(a gate.Audit, files *deletion.Facts) (work gate.Work, err error) {
	in := a.Inputs()
	section := in.Config.Receipts
	logs, err := in.ConfiguredFiles("receipts", section.Logs)
	if err != nil {
		return work, err
	}
	keys, err := in.Keyring()
	if err != nil {
		return work, err
	}
	facts := &receipts.Facts{Starts: section.Start, Heads: section.Head, Levels: section.Levels, ExportComplete: in.Config.ExportComplete}
	all := gate.Feed(a, receipts.All...)
	var erasures []*receipt.Erasure
	// batch returns the functions that judge a run of receipts and add it to the facts.
	batch := func() (func(*receipt.Receipt), func()) {
		var form signing.Canonicalizer
		var entries []receipts.Entry
		judge, merge := all.BatchWith(func() { facts.Entries = append(facts.Entries, entries...) })
		return func(rec *receipt.Receipt) {
			item := &receipts.Item{Receipt: rec, Keyed: len(keys) > 0}
			switch {
			case rec.Erasure != nil:
				item.Fault, erasures = keys.VerifyTombstone(rec.Doc), append(erasures, rec.Erasure) // only logs have these, on one goroutine
				judge(item)
			case rec.Ledger == nil:
				item.Fault = keys.Verify(rec.Doc, rec.Signature)
				judge(item)
			}
			entries = append(entries, item.Entry(&form))
		}, merge
	}
	for _, file := range logs {
		each, merge := batch()
		damaged := func(fault *jsonstream.Fault) {
			receipts.ReportDamaged(a.Pass(receipts.Incomplete.Check), file.Path, fault)
		}
		if err := receipt.Read(file, each, damaged); err != nil {
			return work, err
		}
		merge()
	}
	work.Exports = []export.Observer{func() export.Visitor {
		each, merge := batch()
		return export.Visitor{Merge: merge, Tombstone: func(t *export.Tombstone) {
			rec := receipt.Of(t.Path, t.Line, t.Doc)
			rec.InExport = true
			each(rec)
		}}
	}}
	var retester *deletion.Retester
	if len(erasures) > 0 && len(in.Stores) > 0 {
		retester = deletion.NewRetester(receipt.Claims(erasures), erasure.Thresholds(), in.Config.Erasure.MaxExpanded())
		work.Exports = append(work.Exports, retester.Observe)
	}
	work.Finish = func(gate.Seen) (err error) {
		if retester != nil {
			if facts.Retest, err = retester.Finish(a.Context(), in.Stores, files.Stores); err != nil {
				return err
			}
		}
		all.Finish(facts)
		return nil
	}
	return work, nil
}
