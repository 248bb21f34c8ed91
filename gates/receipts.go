package gates

import (
	"fmt"

	"github.com/wayaudit/wayaudit/checks/receipts"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/receipt"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// receiptChecks are the part of the erasure gate that judges receipts.
var receiptChecks = describeStreams(receipts.All)

func startReceipts(r *run) (func() error, error) {
	section := r.config.Receipts
	logs, err := r.configuredFiles("receipts", section.Logs)
	if err != nil {
		return nil, err
	}
	keys, err := r.keyring()
	if err != nil {
		return nil, err
	}
	facts := &receipts.Facts{Starts: section.Start, Heads: section.Head, Levels: section.Levels, ExportComplete: r.config.ExportComplete}
	all := feed(r, receipts.All)
	// batch returns the functions that judge a run of receipts and add it to the facts.
	batch := func() (each func(*receipt.Receipt), merge func()) {
		var form signing.Canonicalizer
		var entries []receipts.Entry
		fork := all.fork()
		each = func(rec *receipt.Receipt) {
			item := &receipts.Item{Receipt: rec, Keyed: len(keys) > 0, Fault: keys.Verify(rec.Doc, rec.Signature)}
			fork.each(item)
			entries = append(entries, item.Entry(&form))
		}
		return each, func() {
			all.merge(fork)
			facts.Entries = append(facts.Entries, entries...)
		}
	}
	for _, file := range logs {
		each, merge := batch()
		damaged := func(fault *jsonstream.Fault) {
			receipts.ReportDamaged(r.pass(receipts.Incomplete.Check), file.Path, fault)
		}
		if err := receipt.Read(file, each, damaged); err != nil {
			return nil, err
		}
		merge()
	}
	r.observe(func() export.Visitor {
		each, merge := batch()
		return export.Visitor{Merge: merge, Tombstone: func(t *export.Tombstone) {
			rec := receipt.Of(t.Path, t.Line, t.Doc)
			rec.InExport = true
			each(rec)
		}}
	})
	return func() error {
		all.finish(facts)
		return nil
	}, nil
}

// keyring returns the config's public keys.
func (r *run) keyring() (signing.Keyring, error) {
	keys, err := signing.NewKeyring(r.config.Keys)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.configPath, err)
	}
	return keys, nil
}

// configuredFiles lists the files of the sources that the config names.
func (r *run) configuredFiles(kind string, paths []string) ([]evidence.File, error) {
	sources, err := r.configured(kind, paths...)
	if err != nil {
		return nil, err
	}
	return evidence.Files(sources)
}
