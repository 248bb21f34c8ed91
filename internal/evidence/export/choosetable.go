package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlschema"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// candidate is a table of an unknown database that may hold the memories.
type candidate struct {
	table  *sqlschema.Table
	survey survey
	score  int
	// conversation is set for a table of messages, which repeat and hold tool calls.
	conversation bool
}

// The scores at which a table is read as memory when its file is named, and when it was only found.
const likelyMemory, surelyMemory = 2, 4

// candidates lists the tables that have a column of text, the likeliest first.
func (db *database) candidates() (all []candidate) {
	for _, name := range db.Ordinary() {
		c := candidate{table: db.Table(name), survey: db.survey(name)}
		c.survey.table, name = name, strings.ToLower(name)
		content := strings.ToLower(c.survey.guess("content"))
		if content == "" {
			continue
		}
		word := name[strings.LastIndexAny(name, "_- ")+1:]
		is := func(words string) bool { return slices.Contains(strings.Fields(words), word) }
		c.conversation = is("message messages conversation conversations turns") && c.table.Has("role")
		switch {
		case is("memory memories"):
			c.score = surelyMemory + 1
		case strings.Contains(name, "memor") && !is("history log logs tags links versions audit events migrations"):
			c.score = surelyMemory
		case is("fact facts note notes observations knowledge entries episodes documents chunks messages conversations turns"):
			c.score = likelyMemory
		}
		// A key and a value are more likely settings.
		if content != "value" && content != "data" && (c.score == 0 || c.score == likelyMemory) && c.survey.guess("subject") != "" {
			c.score++
		}
		if c.vector() != "" {
			c.score += likelyMemory - 1
		}
		if c.score == 0 && !slices.Contains([]string{"content", "text", "memory", "fact"}, content) {
			c.score--
		}
		all = append(all, c)
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return all
}

// survey describes a table by its first rows. One that cannot be read has no columns to go by.
func (db *database) survey(name string) survey {
	var rows []jsontree.Value
	_ = db.Each(db.ctx, db.Table(name).SelectAll()+" LIMIT 20", func(row sqlschema.Row) error {
		if v, err := jsontree.Parse(string(appendRow(nil, row, memoryTable{}))); err == nil {
			rows = append(rows, v)
		}
		return nil
	})
	if len(rows) == 0 {
		return survey{keys: db.Table(name).Columns}
	}
	return surveyItems(rows)
}

func (c candidate) vector() string {
	i := slices.IndexFunc(c.table.Columns, func(name string) bool { return oneOf(strings.ToLower(name), "embedding", "vector") != "" })
	if i < 0 {
		return ""
	}
	return c.table.Columns[i]
}

// chooseTable returns the table that the mapping names or fits, or else the one that is obviously the memories'.
func (in *input) chooseTable(db *database) (*Format, memoryTable, error) {
	all, m := db.candidates(), in.mapping
	if m != nil && m.content != "" {
		names := db.Ordinary()
		if m.table != "" {
			names = []string{m.table}
		}
		column, _, _ := strings.Cut(m.content, ".")
		names = slices.DeleteFunc(names, func(name string) bool { return db.Table(name) == nil || !db.Table(name).Has(column) })
		if len(names) == 1 {
			in.reading = fmt.Sprintf("table %s, as the mapping says", listKeys(names))
			return in.mapped, m.memoryTable(db.Table(names[0]), false), nil
		}
		if m.table != "" {
			return nil, memoryTable{}, unsure(db, all, fmt.Sprintf("it has no table %q with the column %q that the mapping names", m.table, column))
		}
	}
	switch {
	case len(all) == 0 || all[0].score < 0:
		return nil, memoryTable{}, unsure(db, all, "none of its tables looks like memories")
	case len(all) > 1 && all[0].score-all[1].score < 1 || len(all) > 1 && all[0].score < likelyMemory && all[1].score >= 0:
		return nil, memoryTable{}, unsure(db, all, "several of its tables could hold the memories")
	}
	c, s := all[0], all[0].survey
	guessed := config.Mapping{
		ID: cmp.Or(c.table.Key, s.guess("id")), Content: s.guess("content"), Subject: s.guess("subject"), Tenant: s.guess("tenant"),
		CreatedAt: s.guess("created_at"), UpdatedAt: s.guess("updated_at"), ValidTo: s.guess("valid_to"), Vector: c.vector(),
	}
	own := NewReader(guessed)
	own.mapped.Name = "sqlite"
	in.reading = "table " + listKeys([]string{c.table.Name}) + ", with"
	for _, field := range [][2]string{{"text", guessed.Content}, {"id", guessed.ID}, {"owner", guessed.Subject}, {"time", guessed.CreatedAt}, {"vector", guessed.Vector}} {
		if field[1] != "" {
			in.reading += " the " + field[0] + " in " + listKeys(field[1:]) + ","
		}
	}
	in.reading += " which a mapping can change"
	return own.mapped, own.mapping.memoryTable(c.table, c.conversation), nil
}

func unsure(db *database, all []candidate, why string) error {
	if len(db.Ordinary()) == 0 {
		return fmt.Errorf("%w: a SQLite database with no table; supply the one that holds the memories", errUnknown)
	}
	s := db.survey(db.Ordinary()[0])
	if s.table = db.Ordinary()[0]; len(all) > 0 {
		s = all[0].survey
	}
	return fmt.Errorf("%w: a SQLite database, and %s; the tables are %s\nTo audit it, name the table and its columns in wayaudit.yaml or a file given to --config. Start from:\n\n%s",
		errUnknown, why, listKeys(db.Ordinary()), s.starter())
}

// memoryTable returns how a mapping reads a table.
func (m *mapping) memoryTable(t *sqlschema.Table, conversation bool) memoryTable {
	table := memoryTable{name: t.Name, text: m.content, decode: m.decode}
	if t.Has(m.id) {
		table.id = m.id
	}
	if t.Has(m.vector) {
		table.vector = m.vector
	}
	deleted := ""
	for _, column := range []string{"deleted_at", "is_deleted", "deleted"} {
		if t.Has(column) {
			deleted, table.live = column, "coalesce(m."+column+", 0) IN (0, '', 'false')"
		}
	}
	table.decode = func(d *decoder, row jsontree.Value) {
		if r := m.record(d, row); r != nil {
			r.Thread = mem0Thread(row)
			if mark := row.Get(deleted); mark.IsSet() && oneOf(mark.Scalar(), "0", "false") == "" && mark.Scalar() != "" {
				r.State = "deleted"
			}
			r.Verbatim = conversation
			d.emit()
		}
	}
	return table
}
