// Package erasure is the gate on deletion: what remains of deleted memories, and the receipts for them.
package erasure

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/behavior"
	"github.com/wayaudit/wayaudit/checks/erasure"
	"github.com/wayaudit/wayaudit/checks/receipts"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

// Gate joins the exports, the store's files, the receipts and the probes.
var Gate = gate.Gate{
	Name:   "erasure",
	Title:  "Traces of deleted memories",
	Needs:  "the store's files (--store) and what was deleted (--deleted or --before); mem0's and Chroma's stores alone will do",
	Checks: slices.Concat(erasure.All, gate.DescribeStreams(receipts.All)),
	Reads:  []inputs.Kind{inputs.Export, inputs.Store, inputs.Before, inputs.Deleted, inputs.Probes},
	Start:  start,
}

func start(a gate.Audit) (gate.Work, error) {
	in := a.Inputs()
	facts := new(deletion.Facts) // filled when the files are finished, before the receipts are
	onReceipts, err := startReceipts(a, facts)
	if err != nil {
		return gate.Work{}, err
	}
	onFiles, err := startFiles(a, facts)
	return gate.Work{
		Exports: slices.Concat(onFiles.Exports, onReceipts.Exports),
		Finish:  gate.InTurn(onFiles.Finish, onReceipts.Finish),
		Probes: func(probes behavior.Probes) {
			gate.Judge(a, probes, behavior.Extraction)
			gate.JudgeBesideFiles(a, probes, len(in.Stores)+len(in.Before)+len(in.Deleted) > 0, behavior.Deletion...)
		},
	}, err
}

func startFiles(a gate.Audit, gathered *deletion.Facts) (work gate.Work, err error) {
	in := a.Inputs()
	if len(in.Exports)+len(in.Stores)+len(in.Before)+len(in.Deleted) == 0 {
		return work, nil
	}
	section := in.Config.Erasure
	replicas, err := in.Configured("replica", section.Replicas...)
	if err != nil {
		return work, err
	}
	copies, err := copiesOf(a)
	if err != nil {
		return work, err
	}
	unnamed, err := unnamedExports(a.Context(), in)
	if err != nil {
		return work, err
	}
	gatherer, err := deletion.NewGatherer(a.Context(), deletion.Evidence{
		Reader: in.Reader, Deleted: in.Deleted, Before: in.Before, Replicas: replicas, Store: in.Stores,
		Copies: copies, Person: in.Person, Now: a.Env().Now,
		Exports: slices.Concat(in.Exports, unnamed), Complete: in.Config.ExportComplete, Expansion: section.MaxExpanded(),
		Thresholds: erasure.Thresholds(), CompareAll: section.CompareAll || slices.Contains(a.Env().Profile.Deletion, erasure.Semantic.Level),
	})
	if err != nil {
		return work, err
	}
	return gate.Work{Exports: []export.Observer{gatherer.Observe}, Finish: func(seen gate.Seen) error {
		own, err := gate.ReadExports(a, unnamed, gatherer.Observe)
		if err != nil {
			return err
		}
		facts, err := gatherer.Finish(a.Context(), export.Join(seen.Named, own))
		if err != nil {
			return err
		}
		*gathered = *facts
		erasure.Judge(a.Pass, facts)
		if in.Person != nil || facts.HasList || facts.Stores != nil {
			described := describe(facts, in.Options.Person.Request)
			described.Remedy = plan(a, facts)
			a.DescribeErasure(described)
		}
		requireProof(a, facts)
		if unread := slices.DeleteFunc(facts.Unread(), in.Volatile.Covers); len(unread) > 0 {
			a.Block("store files that could not be read, so repair or move them, or declare them --volatile: " + someOf(a, unread))
		}
		return nil
	}}, nil
}

// copiesOf lists the evidence beside the stores and the exports in which a deleted text may lie.
func copiesOf(a gate.Audit) ([]evidence.Source, error) {
	in := a.Inputs()
	if !in.Erasure() && len(in.Stores) == 0 {
		return nil, nil
	}
	copies, err := in.Configured("copy", in.Config.Erasure.Copies...)
	if err != nil {
		return nil, err
	}
	c := in.Config
	for _, other := range []struct {
		kind  string
		paths []string
	}{
		{"contexts", c.Assembly.Contexts}, {"cap events", c.Assembly.Events}, {"queries", c.Layers.Queries}, {"lifecycle events", c.Records.LifecycleEvents},
		{"receipts", c.Receipts.Logs}, {"reexport", c.Portability.Reexport}, {"restored", []string{c.Recovery.Restored}},
	} {
		for _, path := range other.paths {
			// Each belongs to another gate, which refuses a path that is missing if it runs.
			sources, err := in.Configured(other.kind, path)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
			copies = append(copies, slices.DeleteFunc(sources, in.IsLog)...)
		}
	}
	return append(copies, in.Logs...), nil
}

// requireProof turns red an audit that was asked about an erasure, and could show none.
func requireProof(a gate.Audit, facts *deletion.Facts) {
	if flags := a.Inputs().Options.Evidence; facts.Unchanged && len(facts.Items) == 0 && len(flags[inputs.Before]) > 0 && len(flags[inputs.Store]) > 0 {
		a.Block("--before and --export have the same records, so nothing was deleted")
	}
	if facts.Person == nil {
		return
	}
	answered := false
	for _, check := range erasure.All {
		result := a.Pass(check).Result()
		if result.Outcome == checks.Failed {
			return
		}
		if strings.HasPrefix(check.ID, "subject-") && result.Outcome == checks.Inconclusive {
			answered = false
			break
		}
		answered = answered || strings.HasPrefix(check.ID, "subject-") && result.Outcome.Checked()
	}
	if !answered {
		a.Block("a person was named, and the evidence cannot show that they are gone")
	}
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
