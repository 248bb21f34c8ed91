package deletion

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
	"github.com/wayaudit/wayaudit/internal/evidence/person"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// Holding is the live records of the person in one export, file or table.
type Holding struct {
	Subject     *person.Subject
	Path, Table string
	// Line is that of the first, in an export.
	Line, Count int
	InExport    bool
}

// hold counts a live record of the person.
func (g *Gatherer) hold(h Holding) {
	key := h
	key.Line = 0
	i, known := g.holdings[key]
	if !known {
		i, g.holdings[key], g.facts.Holdings = len(g.facts.Holdings), len(g.facts.Holdings), append(g.facts.Holdings, h)
	}
	g.facts.Holdings[i].Count++
}

// subjectOf returns the person's subject to which a record belongs, or nil.
func (g *Gatherer) subjectOf(r *record) *person.Subject {
	if g.recogniser == nil {
		return nil
	}
	return g.recogniser.Find(r.owners()...)
}

// isTheirs notes an exported record of the person. A shared fact that they can no longer see lives on for others, and is none.
func (g *Gatherer) isTheirs(r *record) bool {
	g.facts.HasOwners = g.facts.HasOwners || r.subject() != ""
	switch subject := g.subjectOf(r); {
	case subject == nil:
		return false
	case r.flags.has(sharedScope) && !r.flags.has(withdrawn) && len(r.visibleTo) > 0 && g.recogniser.Find(r.visibleTo...) == nil:
		g.facts.SharedOn = append(g.facts.SharedOn, r.ID)
		g.sharedOn[r.ID] = r.ID != ""
		return false
	default:
		g.hold(Holding{Subject: subject, Path: r.path, Line: r.line, InExport: true})
		return true
	}
}

// noteOther tells the scan of the owners of a survivor, whose ids may contain the person's.
func (g *Gatherer) noteOther(scanner *residue.Scanner, owners ...string) {
	for _, owner := range owners {
		if g.recogniser != nil && owner != g.lastOther && owner != "" {
			g.lastOther = strings.Clone(owner)
			scanner.OtherOwner(g.lastOther)
		}
	}
}

// marks lists the spellings of the person's ids and then of their identifiers, as [Facts.Marked] numbers them.
func marks(p *person.Person) (all [][]keyed.Needle) {
	for _, subject := range p.Subjects {
		all = append(all, subject.Spellings)
	}
	return slices.Concat(all, p.Identifiers)
}

// Marked returns the subject whose id a mark is, or else the number of its identifier, from one.
func (f *Facts) Marked(m residue.Mark) (subject *person.Subject, identifier int) {
	if subjects := f.Person.Subjects; m.Item < len(subjects) {
		return &subjects[m.Item], 0
	}
	return nil, m.Item - len(f.Person.Subjects) + 1
}

// HasShown reports whether any evidence, of this audit or of the ticket, has had a record or the id of a subject.
func (f *Facts) HasShown(subject *person.Subject) bool {
	results := []*residue.Result{f.Scan}
	for _, c := range f.Copies {
		results = append(results, c.Result)
	}
	return subject.Shown || slices.ContainsFunc(results, func(r *residue.Result) bool {
		return r != nil && slices.ContainsFunc(r.Marks, func(m residue.Mark) bool {
			marked, _ := f.Marked(m)
			return marked != nil && marked.ID == subject.ID
		})
	})
}

// ReadsOwners reports whether the stores show whose their records are.
func (f *Facts) ReadsOwners() bool {
	return f.Stores != nil && (f.storeHasOwners || slices.ContainsFunc(f.Stores.Tables, func(t *stores.Table) bool { return t.Primary }))
}

// Unowned lists the memories of which only a history is left, and that may for all one knows have been the person's.
func (f *Facts) Unowned() []stores.Half {
	if f.Person == nil || f.HasList || f.Stores == nil || f.Stores.Writes == nil {
		return nil
	}
	return f.Stores.Writes.NoVector
}

// Mentions returns, for each table, the rows that hold a mark and are neither the person's nor a deleted item's.
func (f *Facts) Mentions(m residue.Mark) map[string][]int64 {
	mentions := map[string][]int64{}
	for name, rows := range m.Rows {
		for table, doomed := range f.Doomed {
			if table.Name == name && (table.Path == m.Path || m.Member != "" && strings.HasPrefix(table.Path, m.Path)) {
				rows = slices.DeleteFunc(slices.Clone(rows), func(row int64) bool { return doomed.Rows[row] })
			}
		}
		if len(rows) > 0 {
			mentions[name] = rows
		}
	}
	return mentions
}
