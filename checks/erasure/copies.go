package erasure

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

var copyResidue = checks.Check{
	ID:          "residue-outside-store",
	Clause:      "Way:P5",
	Title:       "A log, a backup or an export still holds what was deleted",
	Demands:     "What was deleted is gone from all the evidence: logs, recorded contexts, backups, restores, and those parts of an export that are no record.",
	Needs:       "logs (--log), contexts, a restore or erasure.copies, with " + needsList + ", or " + needsPerson,
	Limits:      "Sees only the files that the audit is given, and searches them as it does a store's. It has no positive control, since they need not hold any survivor.",
	Remedy:      "Remove the entry or the file, or let it expire. Make a backup again from the purged store.",
	Criticality: checks.Critical,
}

func (a audit) copies(p *checks.Pass) {
	isSearchedFor := func(item deletion.Item) bool {
		return mustBeGone(item, residue.Text) || mustBeGone(item, residue.Vector)
	}
	if len(a.Copies) == 0 || a.Person == nil && !slices.ContainsFunc(a.Items, isSearchedFor) {
		p.NotApplicable("nothing was deleted that could be searched for, or no evidence lies beside the store")
		return
	}
	var unsearched []string
	for _, c := range a.Copies {
		p.Examined(c.Files)
		for _, hit := range c.Hits {
			if item := a.Items[hit.Item]; mustBeGone(item, hit.Kind) {
				reportCopy(p, item, hit, FixCopy(c.Kind))
			}
		}
		for _, m := range c.Marks {
			a.reportMark(p, m, FixCopy(c.Kind))
		}
		for _, limit := range c.Limits {
			p.Limitf("%s %s %s", c.Kind, checks.Name(cmp.Or(limit.Member, limit.Path)), limit.Reason)
			unsearched = append(unsearched, limit.Path)
		}
	}
	if unsearched = slices.Compact(unsearched); len(unsearched) > 0 {
		unproven(p, "%s could not be searched, such as %s; supply a plain file", count(len(unsearched), "file"), checks.Name(unsearched[0]))
	}
}

func reportCopy(p *checks.Pass, item deletion.Item, hit residue.Hit, fix string) {
	at := checks.Place{Subject: item.ID, Path: hit.Path, Kind: string(hit.Kind), Key: hit.Path}
	outcome, format := checks.Failed, "%d%% of the deleted %s remains (%s)"
	args := []any{max(int(100*hit.Share), 1), hit.Kind, strings.Join(hit.Encodings, "; ")}
	if hit.Member != "" {
		format, args = format+" in %s", append(args, checks.Name(hit.Member))
	} else if hit.Offset >= 0 {
		at.Offset = &hit.Offset
	}
	if hit.Trace {
		outcome, format = checks.Flagged, format+", too little to be sure that it came from this item"
	}
	p.Reportf(outcome, at, format+"; fix: %s", append(args, fix)...)
}
