package erasure

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// remnant is what the store shows of itself. unlisted says that it is of none of the deleted items.
type remnant struct {
	*stores.Remnant
	unlisted bool
}

// remnants returns those that the scan has not found, and counts those that a list leaves out.
func (a audit) remnants(kind residue.Kind) (remnants []remnant, others int) {
	// spot is a hit's item or offset in a file.
	type spot struct {
		path, id string
		offset   int64
	}
	if len(a.Stores.Remnants) == 0 {
		return nil, 0
	}
	found, named := map[spot]bool{}, map[string]bool{}
	for _, hit := range a.hits(kind) {
		if !hit.Trace {
			found[spot{path: hit.Path, id: a.Items[hit.Item].ID}], found[spot{path: hit.Path, offset: hit.Offset}] = true, true
		}
	}
	for _, item := range a.Items {
		named[item.ID] = mustBeGone(item, kind) || kind == residue.Text && item.Doubt == "" && !item.Survives
	}
	for i, r := range a.Stores.Remnants {
		switch _, known := named[r.ID]; {
		case !slices.Contains(r.Kinds, kind) || found[spot{path: r.Path, id: r.ID}] || r.Offset >= 0 && found[spot{path: r.Path, offset: r.Offset}]:
		case !a.HasList || named[r.ID] && r.Medium != residue.Temporary:
			remnants = append(remnants, remnant{&a.Stores.Remnants[i], !known})
		case !known && r.Medium != residue.Temporary && !r.Unnamed:
			others++
		}
	}
	return remnants, others
}

func (a audit) reportRemnants(p *checks.Pass, kind residue.Kind) {
	remnants, others := a.remnants(kind)
	for _, r := range remnants {
		if r.unlisted {
			p.Examined(1)
		}
		report(p, r.ID, residue.Hit{Kind: kind, Path: r.Path, Member: r.Member, Offset: r.Offset, Trace: r.Suspect, Where: r.Where, Medium: r.Medium}, "%s", r.Shown)
	}
	if others > 0 {
		p.Statef("the store also keeps the %s of %s not in the list; audit with --store alone to see which", kind, count(others, "deleted item"))
	}
}

func (a audit) withoutList(p *checks.Pass, kind residue.Kind) {
	systems := strings.Join(a.Stores.Systems, " and ")
	switch {
	case a.Person != nil && p.Result().Count == 0:
		p.Nothing("what the person had is not known, so only their ids and identifiers were searched for; supply a ticket (--ticket) or --before")
	case kind == residue.Vector && !a.Stores.KeepsVectors:
		p.Nothing(noVector)
	case systems == "":
		p.Lacks("the store does not record its deletions in a known way; supply " + needsList)
	case p.Result().Count > 0:
		p.Limitf("without %s, only the deletions that %s itself records were searched for", needsList, systems)
	default:
		p.Examined(1)
		unproven(p, "%s itself shows no deleted %s that it has kept, but free space can hold one; supply %s", systems, kind, needsList)
	}
}
