package baseline

// lineage is the versions of the file, each after those that it was made from. The present one is last.
type lineage []descendant

type descendant struct {
	Version
	// parents holds places in the lineage.
	parents []int
}

func (f Facts) lineage() lineage {
	versions := append([]Version{{Baseline: f.Current}}, f.Past...)
	last := len(versions) - 1
	all := make(lineage, len(versions))
	for i, version := range versions {
		d := descendant{Version: version}
		switch {
		case f.Parents != nil:
			for _, parent := range f.Parents[i] {
				d.parents = append(d.parents, last-1-parent)
			}
		case i < last:
			d.parents = []int{last - i - 1}
		}
		all[last-i] = d
	}
	return all
}

// renews reports whether a version has a note that none of its parents has.
func (l lineage) renews(d descendant, note func(Version) string) bool {
	for _, parent := range d.parents {
		if note(l[parent].Version) == note(d.Version) {
			return false
		}
	}
	return !blank(note(d.Version))
}

func provenanceNote(v Version) string { return v.Provenance.Note }

func toleranceNote(v Version) string { return v.ToleranceNote }

// setting is something that the file records, and that may change only for a stated reason.
type setting[T comparable] struct {
	of func(Version) (value T, recorded bool)
	// note, once it is renewed, answers for all changes up to then.
	note func(Version) string
	// explains reports whether a version that changes the setting says why in another way.
	explains func(descendant) bool
}

// change is a new value of a setting.
type change[T comparable] struct {
	was, now T
	by       Version
}

// unexplained returns the change that led to the setting's present value, if nothing explains it.
// A merge that takes the value from one parent changes nothing, and inherits that parent's account.
func (s setting[T]) unexplained(l lineage) *change[T] {
	open := make([]*change[T], len(l))
	for i, d := range l {
		now, recorded := s.of(d.Version)
		if !recorded || l.renews(d, s.note) {
			continue
		}
		var inherited []*change[T]
		for _, parent := range d.parents {
			if was, had := s.of(l[parent].Version); had && was == now {
				inherited = append(inherited, open[parent])
			} else if had && open[i] == nil && !s.explains(d) {
				open[i] = &change[T]{was, now, d.Version}
			}
		}
		for _, account := range inherited {
			if open[i] = account; account == nil {
				break
			}
		}
	}
	return open[len(l)-1]
}
