package derived

import (
	"maps"
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/lineage"
)

var staleVector = checks.Rule[Facts]{
	Check: checks.Check{
		ID:      "stale-vector",
		Clause:  "MAQS:C4 §2.5",
		Title:   "A record's text changed and its vector did not",
		Demands: "When the text of a record changes, it is embedded again. Otherwise search finds it by what it used to say.",
		Needs:   "an export with vectors and an earlier one (--export, and --before, not from a pipe), or an index that keeps the text of each vector (derived.index in wayaudit.yaml)",
		Limits: "wayaudit runs no embedder, so it sees a vector that stayed the same and not one that changed wrongly. A change of case or punctuation is no change. " +
			"A change after the first 512 bytes is a flag, since embedders cut long texts off.",
		Remedy:      "Embed the record again, and make every path that updates a text update its vector too.",
		Criticality: checks.Critical,
		Profiles:    "AB",
		Edition:     edition,
	},
	Run: func(p *checks.Pass, f Facts) {
		if f.hasNoVectors(p) {
			return
		}
		reported := map[*lineage.Record]bool{}
		compared := f.compareVersions(p, reported)
		for _, index := range f.Indexes {
			compared += f.compareTexts(p, index, reported)
		}
		if compared > 0 {
			p.Nothing("no record's text changed between the two exports")
		} else if f.Earlier != nil {
			p.Lacks("no record has a vector in both exports; export the vectors too, or name the vector database's file as --export and an earlier copy as --before")
		}
	},
}

// hasNoVectors ends a check if the export says that the system embeds nothing.
func (f Facts) hasNoVectors(p *checks.Pass) bool {
	none := len(f.Indexes) == 0 && !slices.ContainsFunc(f.Export.Records, func(r *lineage.Record) bool { return r.Indexed })
	if none {
		p.Nothing("no record of the export has a vector")
	}
	return none
}

// vectorsOf returns the hashes of a record's present vector: in the export, and in each index.
func (f Facts) vectorsOf(r *lineage.Record) []uint64 {
	vectors := []uint64{r.Vector}
	for _, index := range f.Indexes {
		if entry := index.Of(r); entry != nil {
			vectors = append(vectors, entry.Vector)
		}
	}
	return slices.DeleteFunc(vectors, func(vector uint64) bool { return vector == 0 })
}

// compareVersions returns how many records have a vector both now and in an earlier export.
func (f Facts) compareVersions(p *checks.Pass, reported map[*lineage.Record]bool) (compared int) {
	if f.Earlier == nil {
		return 0
	}
	if f.Earlier.Unread > 0 {
		p.Lacks("%d items of the earlier export cannot be read, and were not compared; supply an undamaged copy", f.Earlier.Unread)
	}
	for _, r := range f.Export.Records {
		now := f.vectorsOf(r)
		for _, was := range f.Earlier.Versions[r] {
			if was.Vector == 0 || len(now) == 0 || reported[r] {
				continue
			}
			if compared++; was.Text == r.Text {
				continue
			}
			p.Examined(1)
			switch reported[r] = slices.Contains(now, was.Vector); {
			case !reported[r]:
			case was.Opening == r.Opening:
				p.Flagf(place(r).As("late change"), "the end of the text changed since the earlier export and the vector did not; either it was not embedded again, or the embedder does not read that far")
			default:
				p.Failf(place(r).As("unchanged"), "the text changed since the earlier export, and the vector is exactly the same")
			}
		}
	}
	return compared
}

// compareTexts holds the texts that an index keeps beside its vectors against
// the records. An index may keep a chunk or a decorated form instead, so it is
// judged only if most of its texts are the records' own.
func (f Facts) compareTexts(p *checks.Pass, index *lineage.Index, reported map[*lineage.Record]bool) (compared int) {
	var differing []*lineage.Record
	for _, r := range f.Export.Records {
		if entry := index.Of(r); entry != nil && entry.Text != 0 && !r.Deleted {
			if compared++; entry.Opening != r.Opening {
				differing = append(differing, r)
			}
		}
	}
	if 2*len(differing) > compared {
		p.Limitf("most texts in %s differ from those of their records, so they were taken for another form of the text and not compared", checks.Name(index.Entries[0].Path))
		return 0
	}
	p.Examined(compared)
	for _, r := range differing {
		if !reported[r] {
			reported[r] = true
			p.Failf(place(r).As("other text in index"), "its vector in %s is stored with another text than the record has", checks.Name(index.Of(r).Path))
		}
	}
	return compared
}

var reusedVector = checks.Rule[Facts]{
	Check: checks.Check{
		ID:          "reused-vector",
		Clause:      "MAQS:C4 §2.5",
		Title:       "Two different texts have the same vector",
		Demands:     "A vector is made from the text of its own record, also when a new record takes the place of an old one.",
		Needs:       "an export with vectors (--export)",
		Limits:      "A flag, since an embedder gives one vector to all the texts whose words it does not know. Texts that share their first 512 bytes count as the same.",
		Remedy:      "Embed both records again. If the vectors then differ, find the code that copied one.",
		Criticality: checks.Critical,
		Edition:     edition,
	},
	Run: func(p *checks.Pass, f Facts) {
		type holder struct {
			id      string
			opening uint64
		}
		first := map[uint64]holder{}
		if f.Earlier != nil {
			for _, id := range slices.Sorted(maps.Keys(f.Earlier.Gone)) {
				if was := f.Earlier.Gone[id]; first[was.Vector].id == "" && was.Text != 0 {
					first[was.Vector] = holder{id, was.Opening}
				}
			}
		}
		for _, r := range f.Export.Records {
			vectors := f.vectorsOf(r)
			if len(vectors) == 0 || r.Text == 0 {
				continue
			}
			p.Examined(1)
			if other, taken := first[vectors[0]]; !taken {
				first[vectors[0]] = holder{r.ID, r.Opening}
			} else if other.opening != r.Opening {
				p.Flagf(place(r), "its vector is exactly that of %s, whose text is different", checks.Name(other.id))
			}
		}
		p.Nothing("the export shows no vector")
	},
}
