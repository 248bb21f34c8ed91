package erasure

import (
	"strconv"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// Rules are the checks that files can answer, which is all but [Model].
var Rules = []checks.Rule[*deletion.Facts]{
	rule(Logical, audit.logical), rule(SharedFact, audit.sharedFacts), rule(PhysicalText, audit.physicalText),
	rule(PhysicalVector, audit.physicalVector), rule(Semantic, audit.semantic), rule(TornWrite, audit.tornWrites),
	rule(subjectRecord, audit.subjectRecords), rule(subjectResidue, audit.subjectResidue), rule(copyResidue, audit.copies),
	rule(undecodedFile, audit.undecodedFiles),
}

func rule(c checks.Check, run func(audit, *checks.Pass)) checks.Rule[*deletion.Facts] {
	return checks.Rule[*deletion.Facts]{Check: c, Run: func(p *checks.Pass, f *deletion.Facts) { run(audit{f}, p) }}
}

// Judge runs the [Rules] over what the files show. pass gives each check's pass.
func Judge(pass func(checks.Check) *checks.Pass, f *deletion.Facts) {
	for _, r := range Rules {
		r.Run(pass(r.Check), f)
	}
}

// audit is the facts, with the questions that the checks ask of them.
type audit struct{ *deletion.Facts }

// verdicts holds the id of each item that a level could judge, and whether something of it was found.
type verdicts map[string]bool

func (v verdicts) add(id string, remains bool) { v[id] = v[id] || remains }

// measure records the metric of all levels. The deepest that had evidence carries it.
func (a audit) measure(p *checks.Pass) {
	judged := make(verdicts, len(a.Items))
	if a.logicalVerdicts(judged); a.Stores != nil {
		a.physicalVerdicts(p, judged, residue.Text)
		a.physicalVerdicts(p, judged, residue.Vector)
	}
	remaining := 0
	for _, remains := range judged {
		if remains {
			remaining++
		}
	}
	if len(judged) == 0 {
		return
	}
	definition := "share of the deleted items of which the exports or the store's files still hold something"
	if a.Stores == nil {
		definition = "share of the deleted items of which the exports still hold something; no store was searched"
	} else if len(a.undecoded(p, residue.Text))+len(a.undecoded(p, residue.Vector)) > 0 {
		definition += "; some of the files could not be decoded, so it may be more"
	}
	p.Measure(checks.Metric{Name: "deletion_residue", Value: float64(remaining) / float64(len(judged)), N: len(judged), Definition: definition})
}

// unproven says that the check is inconclusive for want of evidence that the user can supply, so that no profile is met by it.
func unproven(p *checks.Pass, format string, args ...any) {
	p.Inconclusive(format, args...)
	p.Lacks(format, args...)
}

const nothingDeleted = "the evidence names no deleted item; delete one, and audit again"

// doubt says that deletions were inferred from an export which may not be whole.
func (a audit) doubt(p *checks.Pass) {
	var doubted []deletion.Item
	for _, item := range a.Items {
		if item.Doubt != "" {
			doubted = append(doubted, item)
		}
	}
	if len(doubted) > 0 {
		unproven(p, "%s may not have been deleted, such as %s: %s; list the deleted items with --deleted, or declare export_complete",
			count(len(doubted), "missing record"), checks.Name(doubted[0].ID), doubted[0].Doubt)
	}
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
