package erasure

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks/erasure"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitecopy"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/remedy"
)

// planner turns what was found into a script. What it cannot be sure of, it leaves to a human.
type planner struct {
	*deletion.Facts
	ctx     context.Context
	sources []evidence.Source
	show    func(string) string

	script remedy.Script
	stores map[string]*remedy.Store
	// databases has nil for a path that is no database on disk.
	databases map[string]*remedy.Database
	tables    map[*stores.Table]*remedy.Table
	// followed lists the tables of full-text indexes that follow the script's changes, by a rebuild or a trigger.
	followed map[*remedy.Database][]string
	noted    map[string]bool
}

func plan(a gate.Audit, f *deletion.Facts) *remedy.Script {
	p := &planner{
		Facts: f, ctx: a.Context(), sources: a.Inputs().Stores, show: a.Env().Show,
		stores: map[string]*remedy.Store{}, databases: map[string]*remedy.Database{}, tables: map[*stores.Table]*remedy.Table{},
		followed: map[*remedy.Database][]string{}, noted: map[string]bool{},
	}
	if f.Person != nil {
		for _, subject := range f.Person.Subjects {
			if subject.ID != "" {
				p.script.Owners = append(p.script.Owners, subject.ID)
			}
		}
	}
	if f.Stores != nil {
		p.planRows()
		p.planFiles()
	}
	p.planRecords()
	for _, c := range f.Copies {
		for _, hit := range p.proven(c.Result) {
			p.manual(hit.Path, erasure.FixCopy(c.Kind))
		}
	}
	return &p.script
}

func (p *planner) manual(path, what string) {
	if line := p.show(path) + ": " + what; !p.noted[line] {
		p.noted[line], p.script.Manual = true, append(p.script.Manual, line)
	}
}

// proven returns the hits and the marks of a scan that fail a check.
func (p *planner) proven(r *residue.Result) (hits []*residue.Hit) {
	for i, hit := range r.Hits {
		if !hit.Trace && p.Items[hit.Item].ShouldBeGone() {
			hits = append(hits, &r.Hits[i])
		}
	}
	for i, m := range r.Marks {
		if subject, _ := p.Marked(m); subject == nil || len(p.SharedOn) == 0 {
			hits = append(hits, &r.Marks[i].Hit)
		}
	}
	return hits
}

// canName reports whether the script may hold some names: none is an identifier, and each fits on a line.
func (p *planner) canName(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !remedy.IsPlain(name) || p.Person.Hide(name) != name })
}

// locate returns the source that has a path, and the file's name in it.
func (p *planner) locate(path string) (source evidence.Source, name string, found bool) {
	for _, source := range p.sources {
		name, inside := strings.CutPrefix(path, strings.TrimPrefix(source.Path+"/", "./"))
		switch {
		case source.FS == nil:
		case !source.IsDir() && path == source.Path:
			return source, source.Name, true
		case source.IsDir() && inside && p.canName(name):
			if _, err := fs.Stat(source.FS, name); err == nil {
				return source, name, true
			}
		}
	}
	return source, "", false
}

func (p *planner) file(source evidence.Source, name string) remedy.File {
	store := p.stores[source.Path]
	if store == nil {
		store = &remedy.Store{Shown: p.show(source.Path), Number: len(p.stores) + 1}
		p.stores[source.Path], p.script.Stores = store, append(p.script.Stores, store)
	}
	if !source.IsDir() {
		name = ""
	}
	return remedy.File{Store: store, Name: name}
}

// database has the script compact a database. It returns nil if there is none at the path that SQL can purge.
func (p *planner) database(path string) *remedy.Database {
	db, known := p.databases[path]
	source, name, found := p.locate(path)
	if known || !found {
		return db
	}
	p.databases[path] = nil
	_ = sqlitefile.ViewSettled(p.ctx, source.FS, name, func(file *sqlitefile.DB) error { // what is no database stays nil
		if stores.IsChroma(file) {
			return nil
		}
		db = &remedy.Database{File: p.file(source, name)}
		for _, index := range file.Indexes() {
			if index.Contentless || index.Custom || !p.canName(index.Name) {
				p.manual(path, fmt.Sprintf("this script cannot build the full-text index %s again; drop it, fill it anew from the surviving records, and run this script again", p.show(index.Name)))
				continue
			}
			db.Indexes = append(db.Indexes, index.Name)
			p.followed[db] = append(p.followed[db], index.Table, index.Name+"_idx", index.Name+"_segments")
			if file.Declares("create trigger", "delete", strings.ToLower(index.Name)) {
				p.followed[db] = append(p.followed[db], index.Name+"_content")
			}
		}
		p.databases[path], db.Store.Databases = db, append(db.Store.Databases, db)
		return nil
	})
	return db
}

// table returns the script's table for one of a store, or nil if the script cannot reach it.
func (p *planner) table(t *stores.Table) *remedy.Table {
	if p.tables[t] == nil && p.canName(append([]string{t.Name}, t.Columns...)...) && p.database(t.Path) != nil {
		db := p.database(t.Path)
		p.tables[t] = &remedy.Table{Database: db, Name: cmp.Or(t.Index, t.Name), Columns: t.Columns, Key: t.Key}
		db.Tables = append(db.Tables, p.tables[t])
	}
	return p.tables[t]
}

func (p *planner) planRows() {
	// The store may have gained rows of the person since it was audited, in any of its tables.
	owned := map[string]bool{}
	for t, doomed := range p.Doomed {
		if source, _, found := p.locate(t.Path); found && doomed.Owned {
			owned[source.Path] = true
		}
	}
	for _, t := range p.Stores.Tables {
		source, _, found := p.locate(t.Path)
		doomed, byOwner := p.Doomed[t], found && owned[source.Path]
		if doomed == nil && !byOwner {
			continue
		}
		table := p.table(t)
		if table == nil {
			p.manual(t.Path, "this script cannot reach the rows that have to go; delete them yourself, or make the file again from a purged store")
			continue
		}
		if byOwner {
			if table.Owned = t.Owned; t.Key != "" {
				table.Spared = p.SharedOn
			}
			for _, memories := range t.Memories {
				if at, _, found := p.locate(memories.Path); found && owned[at.Path] && p.table(memories) != nil {
					table.Memories = append(table.Memories, p.table(memories))
				}
			}
		}
		if doomed != nil {
			table.Doomed = slices.DeleteFunc(slices.Sorted(maps.Keys(doomed.Keys)), func(key string) bool { return p.Person.Hide(key) != key })
			if len(table.Doomed) < len(doomed.Keys) {
				p.manual(t.Path, fmt.Sprintf("delete the rows of table %s whose id holds an identifier of the person, and run this script again", p.show(t.Name)))
			}
		}
	}
	for _, half := range p.Unowned() {
		p.manual(half.Path, "the history keeps memories that are gone, and does not say whose they were; audit with a ticket or --before, or decide by reading them")
	}
}

func (p *planner) planFiles() {
	var hits []*residue.Hit
	if p.Scan != nil {
		hits = p.proven(p.Scan)
		for _, m := range p.Scan.Marks {
			p.planMentions(m)
		}
		for _, limit := range p.Scan.Limits {
			// In a database, only a full-text index hides texts alone, and the script builds that again.
			if limit.Member != "" || !slices.Equal(limit.Hides, []residue.Kind{residue.Text}) || p.database(limit.Path) == nil {
				p.manual(limit.Path, "it "+limit.Reason+", so nobody knows what it holds")
			}
		}
	}
	gone := map[string]bool{}
	for _, r := range p.Stores.Remnants {
		gone[r.ID] = false
	}
	for _, item := range p.Items {
		if _, remains := gone[item.ID]; remains {
			gone[item.ID] = item.ShouldBeGone()
		}
	}
	for _, r := range p.Stores.Remnants {
		if !r.Suspect && (!p.HasList || gone[r.ID] && r.Medium != residue.Temporary) {
			hits = append(hits, &residue.Hit{Path: r.Path, Where: r.Where, Medium: r.Medium})
		}
	}
	for _, hit := range hits {
		if !p.purges(hit) {
			p.manual(hit.Path, erasure.Fix(*hit))
		}
	}
}

// planMentions leaves to a human the rows of others that name the person.
func (p *planner) planMentions(m residue.Mark) {
	if m.InName {
		p.manual(m.Path, "its path names the person; remove it or rename it")
	}
	mentions := p.Mentions(m)
	for _, table := range slices.Sorted(maps.Keys(mentions)) {
		if db := p.database(m.Path); db != nil && !slices.Contains(p.followed[db], table) {
			const few = 20
			p.manual(m.Path, fmt.Sprintf("in table %s, the person is named by rows that are not known to be theirs (%d in all; rowid %s); edit the name out, and run this script again",
				p.show(table), len(mentions[table]), strings.Trim(fmt.Sprint(mentions[table][:min(len(mentions[table]), few)]), "[]")))
		}
	}
}

// purges plans what removes a hit, and reports whether a human has nothing more to be told.
func (p *planner) purges(hit *residue.Hit) bool {
	path := hit.Path
	switch source, name, found := p.locate(path); {
	case hit.Member != "":
		return false
	case strings.HasPrefix(string(hit.Medium), string(stores.Postgres)):
		p.script.Postgres = true
		p.manual("PostgreSQL", "run the statements that this script prints, and expire WAL archives and base backups")
		return true
	case hit.Medium == residue.Temporary && found && source.IsDir() && stores.IsMCPLeftover(name):
		if file := p.file(source, name); !slices.Contains(file.Store.Leftovers, file) {
			file.Store.Leftovers = append(file.Store.Leftovers, file)
		}
		return true
	case hit.Medium == residue.SQLiteLog:
		for _, suffix := range sqlitecopy.Sidecars {
			path = strings.TrimSuffix(path, suffix)
		}
	}
	db := p.database(path)
	if db == nil {
		return false
	}
	// Of a text in live rows, the script removes those that it has picked. Of a mark, planMentions has told the rest.
	live := slices.DeleteFunc(slices.Clone(hit.Where), func(place residue.Place) bool { return place.Space != sqlitefile.Live })
	return len(live) == 0 || hit.Share == 0 && hit.Kind != "" || slices.ContainsFunc(live, func(place residue.Place) bool {
		return slices.Contains(p.followed[db], place.Object) ||
			slices.ContainsFunc(db.Tables, func(t *remedy.Table) bool { return t.Name == place.Object || t.Name+"_content" == place.Object })
	})
}

// planRecords tells of the live records that lie in no table which the script can change.
func (p *planner) planRecords() {
	changesRows := len(p.tables) > 0 || p.script.Postgres
	inExport := func(path string) {
		if changesRows {
			p.script.Reminders = []string{"export the memories again, and destroy the old export, which still holds what had to go."}
		} else {
			p.manual(path, "it still lists what had to go; delete that through the system itself, and export again")
		}
	}
	for _, h := range p.Holdings {
		if h.InExport {
			inExport(h.Path)
		} else if h.Table == "" {
			p.manual(h.Path, "it has live records of the person; delete them through the system itself")
		}
	}
	for _, left := range p.Leftovers {
		switch {
		case !p.Items[left.Item].ShouldBeGone() || left.Relation == deletion.SameLocalID || left.Relation == deletion.SameTextElsewhere:
		case left.Relation == deletion.LiveInStore && p.databases[left.Path] != nil:
		case left.Relation == deletion.SameID && !left.InReplica:
			inExport(left.Path)
		default:
			p.manual(left.Path, fmt.Sprintf("record %s is a deleted memory, repeats one or names one as its source; see the report", p.show(left.ID)))
		}
	}
}
