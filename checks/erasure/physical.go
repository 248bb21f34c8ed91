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
		a.weighSilence(p, kind, items, unread)
	}
}

// search returns the search for one kind.
func (a audit) search(kind residue.Kind) residue.Search {
	if kind == residue.Text {
		return a.Scan.Text
	}
	return a.Scan.Vector
}

// sighted reports whether the search has shown that it can see this kind in these files: by meeting a survivor's,
// or for want of one by the files being a known system's. Where a file may compress some texts, it takes most of the survivors.
func (a audit) sighted(kind residue.Kind) bool {
	switch search := a.search(kind); {
	case search.Controls == 0:
		return search.Known
	case kind == residue.Text && a.Scan.Unknown && !search.Known:
		return search.MostFound
	default:
		return search.ControlFound
	}
}

// sightedLong is sighted for long texts, which many a store compresses although it leaves short ones as they are.
func (a audit) sightedLong() bool {
	if search := a.Scan.Text; search.LongControls > 0 {
		return search.LongFound
	}
	return a.Scan.Text.Known || !a.Scan.Unknown
}

func isLong(item deletion.Item, kind residue.Kind) bool {
	return kind == residue.Text && len(item.Text) >= residue.LongText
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
	search, sighted := a.search(kind), a.sighted(kind) && len(a.undecoded(p, kind)) == 0
	for i, item := range a.Items {
		if _, indistinct := slices.BinarySearch(search.Indistinct, i); sighted && !indistinct && mustBeGone(item, kind) && (!isLong(item, kind) || a.sightedLong()) {
			v.add(item.ID, false)
		}
	}
}

// weighSilence says why finding nothing would not prove that nothing is there.
func (a audit) weighSilence(p *checks.Pass, kind residue.Kind, items []int, unread int) {
	p.Notef("searched %s of %s", count(a.Scan.Files, "file"), count(int(a.Scan.Bytes), "byte"))
	search, hidden := a.search(kind), a.undecoded(p, kind)
	hasLong := slices.ContainsFunc(items, func(i int) bool { return isLong(a.Items[i], kind) })
	indistinct := slices.DeleteFunc(items, func(i int) bool { _, is := slices.BinarySearch(search.Indistinct, i); return !is })
	const noVectorControl = "no positive control: no survivor's vector is known, and the files are of no known system, so they may hold vectors in a form " +
		"that the search cannot see; supply an export with vectors (--export)"
	switch {
	case len(hidden) > 0:
		unprovenBy(p, hidden)
	case !a.sighted(kind) && kind == residue.Vector && search.Controls == 0:
		// Few exports have vectors, so only a claim of conformance is held up for one.
		p.Inconclusive(noVectorControl)
		p.ProfileLacks(noVectorControl)
	case !a.sighted(kind) && search.ControlFound:
		unproven(p, "the positive control failed: the scan found fewer than half of the survivors' texts that it looked for, so these files may "+
			"compress the others; supply all of the store's files, in a form that is not compressed")
	case !a.sighted(kind):
		unproven(p, "no positive control: the scan found no surviving record's %s either, so these files may be another store's, or encoded; "+
			"supply the store's own files, and its export with --export", kind)
	case hasLong && !a.sightedLong():
		unproven(p, "no positive control for long texts: the scan found no surviving text of %d bytes or more, and these files may compress such texts; "+
			"supply the store's own files, and an export that has a long text (--export)", residue.LongText)
	case unread > 0:
		unproven(p, "%s could not be read; see the limitations", count(unread, "file"))
	case len(indistinct) > 0:
		p.Inconclusive("the %s of %s, such as %s, is too short, or too like that of a remaining record, to tell apart",
			kind, count(len(indistinct), "deleted item"), checks.Name(a.Items[indistinct[0]].ID))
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

// hits returns those of one kind, of the items that must be gone.
func (a audit) hits(kind residue.Kind) (hits []residue.Hit) {
	if a.Scan == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(a.Scan.Hits), func(h residue.Hit) bool { return h.Kind != kind || !mustBeGone(a.Items[h.Item], kind) })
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
	p.Reportf(outcome, at, format+"; fix: %s", append(args, remedy(hit))...)
}

// reportLimits lists what the scan could not see through, and counts the files that it could not read at all.
func (a audit) reportLimits(p *checks.Pass) (unread int) {
	limits := a.limits()
	const mostListed = 100
	paths := map[string]bool{}
	for i, limit := range limits {
		switch {
		case i == mostListed && p.Keep != 0:
			p.Limitf("%s could not be searched either", count(len(limits)-i, "more store file"))
		case i > mostListed && p.Keep != 0:
		default:
			format, args := describeFile(limit)
			p.Limitf(format, args...)
		}
		if limit.Unread {
			paths[limit.Path] = true
		}
	}
	if len(limits) > 0 {
		p.Statef("the search could not decode every file; the limitations name them")
	}
	return len(paths)
}
