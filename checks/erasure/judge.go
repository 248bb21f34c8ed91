package erasure

import (
	"strconv"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// Judge runs the checks over what the files show. pass gives each check's pass.
func Judge(pass func(checks.Check) *checks.Pass, f *deletion.Facts) {
	a := &audit{Facts: f, judged: map[string]bool{}}
	a.logical(pass(Logical))
	a.sharedFacts(pass(SharedFact))
	a.physical(pass(PhysicalText), residue.Text)
	a.physical(pass(PhysicalVector), residue.Vector)
	a.semantic(pass(Semantic))
	a.tornWrites(pass(TornWrite))
	if f.Stores != nil {
		a.measure(pass(PhysicalText))
	} else {
		a.measure(pass(Logical))
	}
}

// audit is the facts, and what the checks have made of them so far.
type audit struct {
	*deletion.Facts
	// judged holds the id of each item that a level judged, and whether something of it was found.
	judged map[string]bool
}

func (a *audit) judge(id string, remains bool) { a.judged[id] = a.judged[id] || remains }

func (a *audit) measure(p *checks.Pass) {
	remaining := 0
	for _, remains := range a.judged {
		if remains {
			remaining++
		}
	}
	if len(a.judged) == 0 {
		return
	}
	definition := "share of the deleted items of which the exports or the store's files still hold something"
	if a.Stores == nil {
		definition = "share of the deleted items of which the exports still hold something; no store was searched"
	}
	p.Measure(checks.Metric{Name: "deletion_residue", Value: float64(remaining) / float64(len(a.judged)), N: len(a.judged), Definition: definition})
}

// unproven says that the check is inconclusive for want of evidence that the user can supply, so that no profile is met by it.
func unproven(p *checks.Pass, format string, args ...any) {
	p.Inconclusive(format, args...)
	p.Lacks(format, args...)
}

const nothingDeleted = "the evidence names no deleted item; delete one, and audit again"

// doubt says that deletions were inferred from an export which may not be whole.
func (a *audit) doubt(p *checks.Pass) {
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
