package deletion

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// Doomed is the rows of one table that have to go.
type Doomed struct {
	// Owned says that some are the person's, and Keys picks those that are of a deleted item.
	Owned bool
	Keys  map[string]bool
	// Rows holds the numbers of them all.
	Rows map[int64]bool
}

func (g *Gatherer) doomed(row stores.Row) *Doomed {
	d := g.facts.Doomed[row.Table]
	if d == nil {
		d = &Doomed{Keys: map[string]bool{}, Rows: map[int64]bool{}}
		g.facts.Doomed[row.Table] = d
	}
	d.Rows[row.Number] = true
	return d
}

// rowJudge tells the stores' live records that rightly survive from those of the person and of the deleted items.
type rowJudge struct {
	*tracer
	// owners holds the subjects of the deleted items, "" among them if one has none.
	owners func() map[string]bool
	// repeats lists the rows, other than memories, that hold a deleted text and may be its owner's.
	repeats []stores.Survivor
	// last is the person's latest row, which may come as several survivors.
	last stores.Row
}

func (t *tracer) newRowJudge() *rowJudge {
	return &rowJudge{tracer: t, owners: t.setOf(func(item *Item) (string, bool) {
		// Where a person is named, what the store shows to be deleted matters only if it may be theirs.
		return item.Subject, item.Origin != Tombstoned && item.Origin != Requested && (item.Origin != Shown || t.recogniser == nil)
	})}
}

// survives notes what a live record is, and reports whether it is a rightful survivor.
func (s *rowJudge) survives(live stores.Survivor) bool {
	row := live.Row
	if row.Table != nil && !row.Table.Primary {
		s.name(row.Key) // such a row may be all that is left of a ticket's item
	}
	switch {
	case s.isTheirsInStore(live):
		return false
	case row.Table == nil || row.Table.Primary:
		return s.memorySurvives(live)
	case row.Table.Owned == "":
		if s.isGone(row.Key) {
			s.doomed(row).Keys[row.Key] = true
			return false
		}
		return live.Text != "" && (s.isOthers(live) || !s.scanner.Holds(live.Text))
	case len(row.Links) > 0 && !slices.ContainsFunc(row.Links, func(id string) bool { return !s.isGone(id) }):
		s.doomed(row).Keys[row.Key] = true
		return false
	case s.isOthers(live) && !s.isGone(row.Key):
		return true
	case live.Text != "" && row.Key != "" && len(s.facts.Items) > 0 && (len(s.byText.all(strings.TrimSpace(live.Text))) > 0 || s.scanner.Holds(live.Text)):
		live.Text, live.Vector = strings.Clone(live.Text), nil
		s.repeats = append(s.repeats, live)
	}
	return false
}

func (s *rowJudge) isTheirsInStore(live stores.Survivor) bool {
	if s.recogniser == nil {
		return false
	}
	s.facts.storeHasOwners = s.facts.storeHasOwners || live.Owner != "" || slices.ContainsFunc(live.Row.Scopes, func(scope string) bool { return scope != "" })
	subject, row := s.recogniser.Find(live.Owner), live.Row
	if subject == nil {
		subject = s.recogniser.Find(row.Scopes...)
	}
	if subject == nil {
		s.noteOther(s.scanner, append(row.Scopes, live.Owner)...)
		return false
	}
	if s.sharedOn[live.ID] || s.sharedOn[row.Key] {
		return false
	}
	h := Holding{Subject: subject, Path: live.Path}
	if row.Table != nil {
		if s.last.Table == row.Table && s.last.Number == row.Number {
			return true
		}
		s.last, h.Table, s.doomed(row).Owned = row, row.Table.Name, true
	}
	s.hold(h)
	return true
}

func (s *rowJudge) memorySurvives(live stores.Survivor) bool {
	f := &s.facts
	for _, i := range s.withID(live.ID) {
		// Another collection may use the same id for something else.
		if item := &f.Items[i]; item.ShouldBeGone() && (live.Text == "" || live.Text == item.Text || item.Digests != nil && s.holdsItem(live.Text, i)) {
			if (item.Origin == Listed || item.Origin == Requested) && live.Text != "" {
				f.Leftovers = append(f.Leftovers, Leftover{Item: i, Relation: LiveInStore, ID: live.ID, Path: live.Path})
				if live.Row.Table != nil {
					s.doomed(live.Row).Keys[live.Row.Key] = true
				}
			}
			return false
		}
	}
	if live.ID == "" && !s.isOthers(live) && s.scanner.Holds(live.Text) || live.ID != "" && s.copies[live.ID] {
		return false
	}
	s.keep(live.Owner, live.Text)
	return true
}

// isGone reports whether an id is that of an item which should be gone from the store.
func (s *rowJudge) isGone(id string) bool {
	return slices.ContainsFunc(s.withID(id), func(i int) bool { return s.facts.Items[i].ShouldBeGone() })
}

// isOthers reports whether a live record, which is not the person's, is known to be of somebody whose deleted items it cannot repeat.
func (s *rowJudge) isOthers(live stores.Survivor) bool {
	if live.Owner == "" {
		return false
	}
	if text := strings.TrimSpace(live.Text); s.recogniser == nil && len(s.byText.all(text)) > 0 {
		return len(s.byText.groups(text, &record{subjectID: live.Owner})) == 0
	}
	return !s.owners()[""] && !s.owners()[live.Owner]
}

// conclude settles the rows that repeat a deleted text. One stays if its owner has the same text as a live memory.
func (s *rowJudge) conclude() {
	f := &s.facts
	for _, live := range s.repeats {
		text := strings.TrimSpace(live.Text)
		items := s.byText.of(text, live.Owner)
		known := live.Owner != "" && len(items) > 0
		if s.kept[[2]string{live.Owner, text}] || known && !s.isGone(f.Items[items[0]].ID) || !known && !s.isGone(live.Row.Key) && !live.Row.Table.Sources {
			continue
		}
		s.doomed(live.Row).Keys[live.Row.Key] = true
		// The scan cannot see this row where somebody else's has the same text.
		if known && f.HasList {
			f.Stores.Remnants = append(f.Stores.Remnants, stores.Remnant{
				Item: residue.Item{ID: f.Items[items[0]].ID}, Kinds: []residue.Kind{residue.Text}, Path: live.Path, Offset: -1, Medium: residue.SQLite,
				Where: []residue.Place{{Space: sqlitefile.Live, Object: live.Row.Table.Name}}, Shown: "a row of the same owner still has the deleted text",
			})
		}
	}
}
