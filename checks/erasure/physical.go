package erasure

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// Thresholds tells the search how much of an item fails the PHYSICAL level. A
// smaller find is a trace, and the faintest pieces of a text are common phrases.
func Thresholds() residue.Thresholds {
	return residue.Thresholds{Share: 0.25, Bytes: 256, Components: 64, Faint: 0.1}
}

const noVector = "no vector was supplied; add each deleted item's vector to --deleted"

// sought reports whether the store should hold nothing of this kind of the item, and there is something to look for.
func sought(item deletion.Item, kind residue.Kind) bool {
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
		p.Statef("%s is an export and no file of the store, so it does not count for the PHYSICAL level", checks.Name(a.Listings[0]))
	}
	a.reportHits(p, kind)
	a.reportRemnants(p, kind)
	unread := a.reportLimits(p)

	var items []int
	blank := 0
	for i, item := range a.Items {
		if sought(item, kind) {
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
		a.weighSilence(p, kind, items, unread)
	}
}

// search returns the search for one kind, and whether it has shown that it can see into these files.
func (a audit) search(kind residue.Kind) (search residue.Search, sighted bool) {
	found := func(kind residue.Kind) bool {
		return slices.ContainsFunc(a.Scan.Hits, func(h residue.Hit) bool { return h.Kind == kind && !h.Trace })
	}
	sighted = a.Scan.Text.ControlFound || found(residue.Text)
	if kind == residue.Text {
		return a.Scan.Text, sighted
	}
	if a.Scan.Vector.Controls > 0 {
		sighted = a.Scan.Vector.ControlFound
	}
	return a.Scan.Vector, sighted || found(kind)
}

func (a audit) physicalVerdicts(v verdicts, kind residue.Kind) {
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
	search, sighted := a.search(kind)
	for i, item := range a.Items {
		if _, indistinct := slices.BinarySearch(search.Indistinct, i); sighted && !indistinct && sought(item, kind) {
			v.add(item.ID, false)
		}
	}
}

// weighSilence says why finding nothing would not prove that nothing is there.
func (a audit) weighSilence(p *checks.Pass, kind residue.Kind, items []int, unread int) {
	search, sighted := a.search(kind)
	if kind == residue.Vector && search.Controls == 0 {
		p.Limitf("no survivor's vector is known, so the search for vectors had only the survivors' texts as its positive control")
	}
	p.Notef("searched %s of %s", count(a.Scan.Files, "file"), count(int(a.Scan.Bytes), "byte"))
	indistinct := slices.DeleteFunc(items, func(i int) bool { _, is := slices.BinarySearch(search.Indistinct, i); return !is })
	switch {
	case !sighted:
		unproven(p, "no positive control: the scan found no surviving record's %s either, so these files may be another store's, or encoded; "+
			"supply the store's own files, and its export with --export", kind)
	case len(indistinct) > 0:
		p.Inconclusive("the %s of %s, such as %s, is too short or too like a survivor's to tell apart",
			kind, count(len(indistinct), "deleted item"), checks.Name(a.Items[indistinct[0]].ID))
	case unread > 0:
		unproven(p, "%s could not be read; see the limitations", count(unread, "file"))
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

// hits returns those of one kind, of the items that are sought.
func (a audit) hits(kind residue.Kind) (hits []residue.Hit) {
	if a.Scan == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(a.Scan.Hits), func(h residue.Hit) bool { return h.Kind != kind || !sought(a.Items[h.Item], kind) })
}

func (a audit) reportHits(p *checks.Pass, kind residue.Kind) {
	hits, proven := a.hits(kind), map[int]bool{}
	for _, hit := range hits {
		proven[hit.Item] = proven[hit.Item] || !hit.Trace
	}
	for _, hit := range hits {
		id, format := a.Items[hit.Item].ID, "%d%% of the deleted %s remains (%s)"
		if hit.Trace && proven[hit.Item] {
			p.Notef("%s also has a trace of the %s of %s", checks.Name(hit.Path), kind, checks.Name(id))
			continue
		}
		if hit.Trace {
			format += ", too little to be sure that it came from this item"
		}
		report(p, id, hit, format, max(int(100*hit.Share), 1), kind, strings.Join(hit.Encodings, "; "))
	}
}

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
		named[item.ID] = sought(item, kind) || kind == residue.Text && item.Doubt == "" && !item.Survives
	}
	for i, r := range a.Stores.Remnants {
		switch _, known := named[r.ID]; {
		case !slices.Contains(r.Kinds, kind) || found[spot{path: r.Path, id: r.ID}] || r.Offset >= 0 && found[spot{path: r.Path, offset: r.Offset}]:
		case !a.HasList || named[r.ID] && r.Medium != residue.Temporary:
			remnants = append(remnants, remnant{&a.Stores.Remnants[i], !known})
		case !known && r.Medium != residue.Temporary:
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
		report(p, r.ID, residue.Hit{Kind: kind, Path: r.Path, Offset: r.Offset, Trace: r.Suspect, Where: r.Where, Medium: r.Medium}, "%s", r.Shown)
	}
	if others > 0 {
		p.Statef("the store also keeps the %s of %s not in the list; audit with --store alone to see which", kind, count(others, "deleted item"))
	}
}

// report words a finding: what remains, where, and what removes it.
func report(p *checks.Pass, id string, hit residue.Hit, format string, args ...any) {
	at := checks.Place{Subject: id, Path: hit.Path, Kind: string(hit.Kind), Key: hit.Path}
	if hit.Medium != residue.Git {
		at.Key += "\x00" + hit.Member
	}
	switch {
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
	p.Reportf(outcome, at, format+"; fix: %s", append(args, remedy(hit))...)
}

// reportLimits lists what the scan could not see through, and counts the files that it could not read at all.
func (a audit) reportLimits(p *checks.Pass) (unread int) {
	limits := a.Stores.Unread
	if a.Scan != nil {
		limits = slices.Concat(a.Scan.Limits, limits)
	}
	const spelledOut = 100
	paths := map[string]bool{}
	for i, limit := range limits {
		switch {
		case i == spelledOut && p.Keep != 0:
			p.Limitf("%s could not be searched either", count(len(limits)-i, "more store file"))
		case i > spelledOut && p.Keep != 0:
		case limit.Member != "":
			p.Limitf("%s in store file %s %s", checks.Name(limit.Member), checks.Name(limit.Path), limit.Reason)
		default:
			p.Limitf("store file %s %s", checks.Name(limit.Path), limit.Reason)
		}
		if limit.Unread {
			paths[limit.Path] = true
		}
	}
	if len(limits) > 0 {
		p.Statef("the search could not see through every file; the limitations name them")
	}
	return len(paths)
}
