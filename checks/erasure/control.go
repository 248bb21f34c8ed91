package erasure

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// search returns the search for one kind.
func (a audit) search(kind residue.Kind) residue.Search {
	if kind == residue.Text {
		return a.Scan.Text
	}
	return a.Scan.Vector
}

// canSee reports whether the search has shown that it can see this kind in these files: by meeting a survivor's,
// or for want of one by the files being a known system's. Where a file may compress some texts, it takes most of the survivors.
func (a audit) canSee(kind residue.Kind) bool {
	switch search := a.search(kind); {
	case search.Controls == 0:
		return search.Known
	case kind == residue.Text && a.Scan.Unknown && !search.Known:
		return search.MostFound
	default:
		return search.ControlFound
	}
}

// canSeeLong is canSee for long texts, which many a store compresses although it leaves short ones as they are.
func (a audit) canSeeLong() bool {
	if search := a.Scan.Text; search.LongControls > 0 {
		return search.LongFound
	}
	return a.Scan.Text.Known || !a.Scan.Unknown
}

func isLong(item deletion.Item, kind residue.Kind) bool {
	return kind == residue.Text && len(item.Text) >= residue.LongText
}

// qualifyAbsence says why finding nothing would not prove that nothing is there.
func (a audit) qualifyAbsence(p *checks.Pass, kind residue.Kind, items []int, unread int) {
	p.Notef("searched %s of %s", count(a.Scan.Files, "file"), count(int(a.Scan.Bytes), "byte"))
	search, hidden := a.search(kind), a.undecoded(p, kind)
	hasLong := slices.ContainsFunc(items, func(i int) bool { return isLong(a.Items[i], kind) })
	indistinct := slices.DeleteFunc(items, func(i int) bool { _, is := slices.BinarySearch(search.Indistinct, i); return !is })
	const noVectorControl = "no positive control: no survivor's vector is known, and the files are of no known system, so they may hold vectors in a form " +
		"that the search cannot see; supply an export with vectors (--export)"
	switch {
	case len(hidden) > 0:
		unprovenBy(p, hidden)
	case !a.canSee(kind) && kind == residue.Vector && search.Controls == 0:
		// Few exports have vectors, so only a claim of conformance is held up for one.
		p.Inconclusive(noVectorControl)
		p.ProfileLacks(noVectorControl)
	case !a.canSee(kind) && search.ControlFound:
		unproven(p, "the positive control failed: the scan found fewer than half of the survivors' texts that it looked for, so these files may "+
			"compress the others; supply all of the store's files, in a form that is not compressed")
	case !a.canSee(kind):
		unproven(p, "no positive control: the scan found no surviving record's %s either, so these files may be another store's, or encoded; "+
			"supply the store's own files, and its export with --export", kind)
	case hasLong && !a.canSeeLong():
		unproven(p, "no positive control for long texts: the scan found no surviving text of %d bytes or more, and these files may compress such texts; "+
			"supply the store's own files, and an export that has a long text (--export)", residue.LongText)
	case unread > 0:
		unproven(p, "%s could not be read; see the limitations", count(unread, "file"))
	case len(indistinct) > 0:
		p.Inconclusive("the %s of %s, such as %s, is too short, or too like that of a remaining record, to tell apart",
			kind, count(len(indistinct), "deleted item"), checks.Name(a.Items[indistinct[0]].ID))
	}
}
