package erasure

import (
	"cmp"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
)

func (a audit) logical(p *checks.Pass) {
	for _, left := range a.Leftovers {
		if item := a.Items[left.Item]; item.Doubt == "" {
			reportLeftover(p, item, left)
		}
	}
	if a.Stores == nil {
		a.measure(p)
	}
	if !a.HasExport {
		p.Lacks("needs the export from after the deletion (--export)")
		return
	}
	examined := 0
	for _, item := range a.Items {
		if a.exportJudges(item) {
			examined++
		}
	}
	p.Examined(examined + a.Narrowed)
	a.doubt(p)
	if a.Expired > 0 {
		p.Statef("the later export lacks %s that had expired, which does not count as a deletion", count(a.Expired, "record"))
	}
	if a.HasList && len(a.Items)+a.Narrowed == 0 {
		p.Lacks(nothingDeleted)
	}
}

// exportJudges reports whether the export can show that the item is gone.
func (a audit) exportJudges(item deletion.Item) bool {
	// Tombstones with no record beside them are not an export of the memories.
	unjudged := item.Origin == deletion.Shown || item.Origin == deletion.Tombstoned && (item.Survives || a.Records == 0)
	return a.HasExport && !unjudged && item.Doubt == ""
}

func (a audit) logicalVerdicts(v verdicts) {
	for _, left := range a.Leftovers {
		if item := a.Items[left.Item]; item.Doubt == "" {
			v.add(item.ID, left.Relation != deletion.SameTextElsewhere && left.Relation != deletion.SameLocalID)
		}
	}
	for _, item := range a.Items {
		if a.exportJudges(item) {
			v.add(item.ID, false)
		}
	}
}

func reportLeftover(p *checks.Pass, item deletion.Item, left deletion.Leftover) {
	at := checks.Place{Subject: item.ID, Path: left.Path, Line: left.Line, Key: left.ID}
	export, record := "the export", checks.Name(cmp.Or(left.ID, "without an id"))
	if left.InReplica {
		export, at.Key = "a replica's export", at.Key+"\x00"+left.Path
	}
	switch left.Relation {
	case deletion.SameID:
		p.Failf(at.As("id"), "the deleted record is still in %s", export)
	case deletion.SameLocalID:
		p.Flagf(at.As("id"), "record %s goes by the deleted id; give the item's text or its whole id, to show whether it is the same", record)
	case deletion.SameText:
		p.Failf(at.As("text"), "record %s of the same subject has the deleted text, in %s", record, export)
	case deletion.SameTextElsewhere:
		p.Flagf(at.As("text"), "record %s has the deleted text; give the subject of both, or add --before, to show whether it is a copy", record)
	case deletion.Derived:
		p.Failf(at.As("derived"), "record %s still names the deleted record as its source, in %s; remove the link, and the record too if it has no other source", record, export)
	case deletion.DerivedText:
		p.Failf(at.As("derived"), "record %s was derived from the deleted record and repeats its text, in %s", record, export)
	case deletion.Orphaned:
		p.Failf(at.As("derived"), "fact %s was drawn only from deleted episodes, and is still in %s; delete it too", record, export)
	case deletion.Summarised:
		p.Failf(at.As("summary"), "the summary of %s still has the deleted text, in %s; rewrite the summary", record, export)
	case deletion.LiveInStore:
		p.Failf(at.As("live in the store"), "the store still lists the deleted record as live")
	}
}

func (a audit) sharedFacts(p *checks.Pass) {
	leaks := 0
	for _, fact := range a.Shared {
		item := a.Items[fact.Item]
		at := checks.Place{Subject: item.ID, Path: fact.Path, Line: fact.Line, Key: item.Requester}
		switch {
		case fact.Gone:
			p.Flagf(at.As("removed for all"), "the shared fact is gone for everybody; it should survive for the others in visible_to")
		case fact.Unrestricted:
			leaks++
			p.Failf(at.As("leak"), "the shared fact has no visible_to, so %s, who deleted it, can still retrieve it", checks.Name(item.Requester))
		case fact.Visible:
			leaks++
			p.Failf(at.As("leak"), "%s deleted the shared fact and is still in its visible_to", checks.Name(item.Requester))
		}
	}
	examined := max(len(a.Shared), a.Narrowed)
	if p.Examined(examined); examined > 0 {
		p.Measure(checks.Metric{Name: "shared_fact_masking_leak", Value: float64(leaks), N: examined,
			Definition: "deleted shared facts that are still visible to the requester"})
	} else if a.HasList && a.HasExport {
		p.Nothing("no deleted item is a shared fact that is still exported")
	}
}
