package erasure

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// Thresholds tells the search how much of an item fails the PHYSICAL level. A
// smaller find is a trace, and the faintest pieces of a text are common phrases.
func Thresholds() residue.Thresholds {
	return residue.Thresholds{Share: 0.25, Bytes: 256, Components: 64, Faint: 0.1}
}

const noVector = "no vector was supplied; add each deleted item's vector to --deleted"

// mustBeGone reports whether the store should hold nothing of this kind of the item, and there is something to look for.
func mustBeGone(item deletion.Item, kind residue.Kind) bool {
	return item.ShouldBeGone() && item.Has(kind)
}

func (a audit) physicalText(p *checks.Pass) {
	if a.physical(p, residue.Text); a.Stores != nil {
		a.measure(p)
	}
}

func (a audit) physicalVector(p *checks.Pass) { a.physical(p, residue.Vector) }

func (a audit) physical(p *checks.Pass, kind residue.Kind) {
	if a.Stores == nil {
		return
	}
	if len(a.Listings) > 0 {
		p.Statef("%s is an export, not a file of the store, so it does not count for the PHYSICAL level", checks.Name(a.Listings[0]))
	}
	a.reportHits(p, kind)
	a.reportRemnants(p, kind)
	unread := a.reportLimits(p)

	var items []int
	blank := 0
	for i, item := range a.Items {
		if mustBeGone(item, kind) {
			items = append(items, i)
		} else if item.Origin == deletion.Listed && !item.Survives {
			blank++
		}
	}
	p.Examined(len(items))
	if kind == residue.Text || slices.ContainsFunc(a.Items, func(item deletion.Item) bool { return len(item.Vector) > 0 }) {
		a.doubt(p)
	}
	switch {
	case !a.HasList:
		a.withoutList(p, kind)
	case len(a.Items) == 0:
		p.Lacks(nothingDeleted)
	case len(items) == 0 && blank == 0 && kind == residue.Text:
		p.Nothing("no deleted item has a text that should be gone from the store")
	case len(items) == 0 && kind == residue.Text:
		p.Lacks("no deleted item has a text; add each one's text to --deleted, or supply --before")
	case len(items) == 0 && blank > 0 && a.Scan != nil && a.Scan.Vector.Controls > 0:
		p.Lacks(noVector)
	case len(items) == 0:
		// A profile can ask for vectors only of a system that is seen to have some.
		p.Nothing(noVector)
	default:
		if blank > 0 {
			p.Limitf("the %s of %s was not supplied, and so not searched for", kind, count(blank, "deleted item"))
		}
		a.qualifyAbsence(p, kind, items, unread)
	}
}

func (a audit) physicalVerdicts(p *checks.Pass, v verdicts, kind residue.Kind) {
	remnants, _ := a.remnants(kind)
	for _, r := range remnants {
		if !r.Suspect {
			v.add(r.ID, true)
		}
	}
	for _, hit := range a.hits(kind) {
		if !hit.Trace {
			v.add(a.Items[hit.Item].ID, true)
		}
	}
	if a.Scan == nil || !a.HasList {
		return
	}
	search, canSee := a.search(kind), a.canSee(kind) && len(a.undecoded(p, kind)) == 0
	for i, item := range a.Items {
		if _, indistinct := slices.BinarySearch(search.Indistinct, i); canSee && !indistinct && mustBeGone(item, kind) && (!isLong(item, kind) || a.canSeeLong()) {
			v.add(item.ID, false)
		}
	}
}

// hits returns those of one kind, of the items that must be gone.
func (a audit) hits(kind residue.Kind) (hits []*residue.Hit) {
	if a.Scan == nil {
		return nil
	}
	for i, hit := range a.Scan.Hits {
		if hit.Kind == kind && mustBeGone(a.Items[hit.Item], kind) {
			hits = append(hits, &a.Scan.Hits[i])
		}
	}
	return hits
}

func (a audit) reportHits(p *checks.Pass, kind residue.Kind) {
	hits, proven := a.hits(kind), map[int]bool{}
	for _, hit := range hits {
		proven[hit.Item] = proven[hit.Item] || !hit.Trace
	}
	// A flag would stand in place of the graver news that the search was partly blind.
	blind := len(a.undecoded(p, kind)) > 0
	for _, hit := range hits {
		id, format := a.Items[hit.Item].ID, "%d%% of the deleted %s remains (%s)"
		if hit.Trace && (proven[hit.Item] || blind) {
			p.Notef("%s also has a trace of the %s of %s", checks.Name(hit.Path), kind, checks.Name(id))
			continue
		}
		if hit.Trace {
			format += ", too little to be sure that it came from this item"
		}
		report(p, id, *hit, format, max(int(100*hit.Share), 1), kind, strings.Join(hit.Encodings, "; "))
	}
}

// report words a finding: what remains, where, and what removes it.
func report(p *checks.Pass, id string, hit residue.Hit, format string, args ...any) {
	at := checks.Place{Subject: id, Path: hit.Path, Kind: string(hit.Kind), Key: hit.Path}
	if hit.Medium != residue.Git {
		at.Key += "\x00" + hit.Member
	}
	switch {
	case len(hit.History) > 0:
		history, paths := describeHistory(hit.History)
		format, args = format+" in %s at byte %d"+history, slices.Concat(args, []any{checks.Name(hit.Member), max(hit.Offset, 0)}, paths)
	case hit.Member != "" && hit.Offset >= 0:
		format, args = format+" in %s at byte %d", append(args, checks.Name(hit.Member), hit.Offset)
	case hit.Member != "":
		format, args = format+" in %s", append(args, checks.Name(hit.Member))
	case hit.Offset >= 0:
		at.Offset = &hit.Offset
	}
	var places []string
	for _, place := range hit.Where {
		if place.Space == sqlitefile.Free {
			places = append(places, "a free page")
			continue
		}
		places = append(places, map[sqlitefile.Space]string{sqlitefile.Live: "live table %s", sqlitefile.Unused: "free space of %s"}[place.Space])
		args = append(args, checks.Name(place.Object))
	}
	if len(places) > 0 {
		format += ", in " + strings.Join(places, ", ")
	}
	outcome := checks.Failed
	if hit.Trace {
		outcome = checks.Flagged
	}
	p.Reportf(outcome, at, format+"; fix: %s", append(args, Fix(hit))...)
}
