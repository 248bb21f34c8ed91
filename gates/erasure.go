package gates

import (
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/checks/erasure"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
)

var erasureGate = Gate{
	Name:   "erasure",
	Title:  "Deleted memories are gone",
	Needs:  "the store's files (--store) and what was deleted (--deleted or --before); mem0's and Chroma's stores alone will do",
	Checks: slices.Concat(erasure.All, receiptChecks),
	start:  startErasure,
}

func startErasure(r *run) (func() error, error) {
	finishReceipts, err := startReceipts(r)
	if err != nil || len(r.exports)+len(r.stores)+len(r.before)+len(r.deleted) == 0 {
		return finishReceipts, err
	}
	section := r.config.Erasure
	if mib := section.MaxExpandedMiB; mib < 0 || mib > 1<<30 {
		return nil, fmt.Errorf("%s: erasure.max_expanded_mib is %d; write a size in MiB, such as 4096", r.configPath, mib)
	}
	replicas, err := r.configured("replica", section.Replicas...)
	if err != nil {
		return nil, err
	}
	gatherer, err := deletion.NewGatherer(deletion.Evidence{
		Reader: r.reader, Deleted: r.deleted, Before: r.before, Replicas: replicas, Store: r.stores,
		HasExport: len(r.exports) > 0, Complete: r.config.ExportComplete, Expansion: int64(section.MaxExpandedMiB) << 20,
		CompareAll: section.CompareAll || slices.Contains(r.env.Profile.Deletion, erasure.Semantic.Level),
	})
	if err != nil {
		return nil, err
	}
	r.observe(gatherer.Observe)
	return func() error {
		facts, err := gatherer.Finish(r.ctx, r.summary)
		if err != nil {
			return err
		}
		erasure.Judge(r.pass, facts)
		r.unread = slices.DeleteFunc(facts.Unread(), r.isVolatile)
		return finishReceipts()
	}, nil
}
