// Package erasure is the gate on deletion: what remains of deleted memories, and the receipts for them.
package erasure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks/behavior"
	"github.com/wayaudit/wayaudit/checks/erasure"
	"github.com/wayaudit/wayaudit/checks/receipts"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate joins the exports, the store's files, the receipts and the probes.
var Gate = gate.Gate{
	Name:   "erasure",
	Title:  "Deleted memories are gone",
	Needs:  "the store's files (--store) and what was deleted (--deleted or --before); mem0's and Chroma's stores alone will do",
	Checks: slices.Concat(erasure.All, gate.DescribeStreams(receipts.All)),
	Reads:  []inputs.Kind{inputs.Export, inputs.Store, inputs.Before, inputs.Deleted, inputs.Probes},
	Start:  start,
}

func start(a gate.Audit) (gate.Work, error) {
	in := a.Inputs()
	onReceipts, err := startReceipts(a)
	if err != nil {
		return gate.Work{}, err
	}
	onFiles, err := startFiles(a)
	return gate.Work{
		Exports: slices.Concat(onFiles.Exports, onReceipts.Exports),
		Finish:  gate.InTurn(onFiles.Finish, onReceipts.Finish),
		Probes: func(probes behavior.Probes) {
			gate.Judge(a, probes, behavior.Extraction)
			gate.JudgeBesideFiles(a, probes, len(in.Stores)+len(in.Before)+len(in.Deleted) > 0, behavior.Deletion...)
		},
	}, err
}

func startFiles(a gate.Audit) (work gate.Work, err error) {
	in := a.Inputs()
	if len(in.Exports)+len(in.Stores)+len(in.Before)+len(in.Deleted) == 0 {
		return work, nil
	}
	section := in.Config.Erasure
	if mib := section.MaxExpandedMiB; mib < 0 || mib > 1<<30 {
		return work, fmt.Errorf("%s: erasure.max_expanded_mib is %d; write a size in MiB, such as 4096", in.ConfigPath, mib)
	}
	replicas, err := in.Configured("replica", section.Replicas...)
	if err != nil {
		return work, err
	}
	gatherer, err := deletion.NewGatherer(deletion.Evidence{
		Reader: in.Reader, Deleted: in.Deleted, Before: in.Before, Replicas: replicas, Store: in.Stores,
		HasExport: len(in.Exports) > 0, Complete: in.Config.ExportComplete, Expansion: int64(section.MaxExpandedMiB) << 20,
		Thresholds: erasure.Thresholds(), CompareAll: section.CompareAll || slices.Contains(a.Env().Profile.Deletion, erasure.Semantic.Level),
	})
	if err != nil {
		return work, err
	}
	return gate.Work{Exports: []export.Observer{gatherer.Observe}, Finish: func(seen gate.Seen) error {
		facts, err := gatherer.Finish(a.Context(), seen.Named)
		if err != nil {
			return err
		}
		erasure.Judge(a.Pass, facts)
		if unread := slices.DeleteFunc(facts.Unread(), in.Volatile.Covers); len(unread) > 0 {
			a.Block("store files that could not be read, so repair or move them, or declare them --volatile: " + someOf(a, unread))
		}
		return nil
	}}, nil
}

// someOf names the first of the paths; the report's limitations have the rest.
func someOf(a gate.Audit, paths []string) string {
	const most = 3
	var names []string
	for _, path := range paths[:min(most, len(paths))] {
		names = append(names, a.Env().Show(path))
	}
	if len(paths) > most {
		names = append(names, fmt.Sprintf("and %d more", len(paths)-most))
	}
	return strings.Join(names, ", ")
}
