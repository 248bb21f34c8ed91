package export

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitecopy"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlschema"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// system is a program that keeps its memories in SQLite. Each has a file of its own.
type system struct {
	// format names it. Each of its tables decodes in its own way.
	format *Format
	// signs lists tables with columns, as "table: column column", all of which the database has.
	signs []string
	// tables returns those that hold its memories.
	tables func(*database) []memoryTable
	// indexed is set if every live row belongs in each of its table's search and vector indexes.
	indexed bool
}

// systems lists the known schemas, in the order in which they are tried.
var systems = []*system{claudeMem, mcpMemoryService, langGraphStore, openAISessions, agno, chromaStore, openClawIndex}

// memoryTable says how to read one table.
type memoryTable struct {
	name string
	// query, if set, takes the place of all the table's columns.
	query string
	// joins names the other tables that the query reads.
	joins []string
	// id is the column that names a row, and text the one that is never taken for JSON.
	id, text string
	// vector is the column of the embedding, and live the condition that a row is not marked as deleted.
	vector, live string
	decode       func(d *decoder, row jsontree.Value)
}

// database is a private copy, so that nothing is created beside the store and
// rows that are still in its write-ahead log are seen.
type database struct {
	*sqlschema.Database
	ctx context.Context
}

func openDatabase(ctx context.Context, fsys fs.FS, name string) (*database, error) {
	db, err := sqlschema.Open(ctx, fsys, name)
	return &database{db, ctx}, err
}

func (db *database) system() *system {
	for _, s := range systems {
		if !slices.ContainsFunc(s.signs, func(sign string) bool { return !db.Shows(sign) }) {
			return s
		}
	}
	return nil
}

func (db *database) isMem0() bool { return db.Shows("vectors: payload vector") }

func (db *database) isMem0History() bool {
	return db.Shows("memory_history: memory_id previous_value") || db.Shows("history: old_memory")
}

func (in *input) readDatabase(ctx context.Context, source evidence.Source, file evidence.File) error {
	if source.FS == nil {
		return errors.New("a SQLite database cannot be read from standard input; name its file")
	}
	if info, err := fs.Stat(source.FS, file.Name); err != nil || !info.Mode().IsRegular() {
		return errors.New("a SQLite database cannot be read from a pipe; name its file")
	}
	db, err := openDatabase(ctx, source.FS, file.Name)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := in.readMemories(db, source); err != nil {
		return err
	}
	torn, err := db.EndsWithinPage(ctx)
	if torn {
		return in.malformed(0, "damaged database", "the file ends within its last page")
	}
	return err
}

func (in *input) readMemories(db *database, source evidence.Source) error {
	known := db.system()
	switch mapped := in.mapping != nil && in.mapping.table != "" && db.Table(in.mapping.table) != nil; {
	case db.isMem0() && (!mapped || in.MappingLast || in.mapping.table == "vectors"):
		in.format = in.overlaid(mem0Store)
		if err := in.readVectors(db.ctx, db.DB); err != nil || len(db.Ordinary()) == 1 {
			return err
		}
		in.reading = tableNames([]string{"vectors"}) + ", in the format " + in.format.Name
		return in.searchOtherTables(db, []string{"vectors"})
	case known != nil && (!mapped || in.MappingLast):
		return in.readTables(db, known.format, known.tables(db), known.indexed)
	case !mapped && db.isMem0History() && source.IsDir():
		in.format, in.reading = in.overlaid(mem0Store), "no memory, since this is mem0's history"
		return in.searchOtherTables(db, nil)
	case !mapped && db.isMem0History():
		return errors.New("this is mem0's history, not its memories; supply vector_store.db or the result of get_all, and give the history to --store")
	}
	format, table, err := in.chooseTable(db)
	if err != nil {
		return err
	}
	db.ImplyKeys(table.name)
	return in.readTables(db, format, []memoryTable{table}, false)
}

func (in *input) readTables(db *database, format *Format, tables []memoryTable, indexed bool) error {
	in.format = format
	var names []string
	for _, table := range tables {
		if db.Table(table.name) == nil {
			continue // one that only some versions have
		}
		names = append(names, table.name)
		err := in.readRows(db, table)
		if err == nil {
			err = in.readReferences(db, table, indexed)
		}
		if sqlschema.IsDamage(err) {
			err = in.malformed(0, "damaged database", "table "+table.name+" cannot be read to its end")
		}
		if err != nil {
			return err
		}
	}
	if in.reading == "" {
		in.reading = tableNames(names) + ", in the format " + format.Name
	}
	for _, table := range tables {
		names = append(names, table.joins...)
	}
	return in.searchOtherTables(db, names)
}

func tableNames(names []string) string {
	noun := "table"
	if len(names) > 1 {
		noun += "s"
	}
	return noun + " " + listKeys(names)
}

// isSidecar reports whether the file belongs to a database in the same folder,
// with which it is read.
func isSidecar(source evidence.Source, file evidence.File) bool {
	for _, suffix := range append([]string{"-shm"}, sqlitecopy.Sidecars...) {
		if owner, found := strings.CutSuffix(file.Name, suffix); found && source.IsDir() {
			return isDatabase(source.FS, owner)
		}
	}
	return false
}

func isDatabase(fsys fs.FS, name string) bool {
	file, err := fsys.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, int64(len(sqlitecopy.Magic))))
	return err == nil && string(head) == sqlitecopy.Magic
}
