package residue

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/postgres"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// Medium is the kind of file that holds residue, which decides the remedy.
type Medium uint8

// The media.
const (
	File Medium = iota
	Temporary
	Backup
	Git
	SQLite
	SQLiteLog
	Mem0History
	PythonMem0History
	Chroma
	HNSW
	Postgres
	PostgresWAL
)

func mediumByName(name string) Medium {
	switch base := path.Base(name); {
	case base == "data_level0.bin":
		return HNSW
	case strings.HasSuffix(base, ".tmp"):
		return Temporary
	case strings.HasSuffix(base, "-wal"), strings.HasSuffix(base, "-journal"):
		return SQLiteLog
	case slices.Contains(strings.Split(name, "/"), ".git"):
		return Git
	}
	return File
}

func mediumByPages(data []byte) Medium {
	switch {
	case postgres.IsWAL(data[:min(len(data), postgres.PageSize)]):
		return PostgresWAL
	case postgres.IsRelation(data):
		return Postgres
	}
	return File
}

func mediumByTables(db *sqlitefile.DB) Medium {
	switch {
	case db.Has("memory_history", "memory_id"):
		return Mem0History
	case db.Has("history", "memory_id", "old_memory"):
		return PythonMem0History
	case db.Has("embeddings_queue"):
		return Chroma
	}
	return SQLite
}

// format names the medium in the list of evidence.
func (m Medium) format() string {
	switch m {
	case Postgres:
		return "postgresql"
	case PostgresWAL:
		return "postgresql-wal"
	case HNSW:
		return "hnsw"
	default:
		return "bytes"
	}
}

// Remedy says what removes the residue from the kind of file that holds it.
func (h Hit) Remedy() string {
	const recycleWAL = "recycle every old WAL segment (repeat SELECT pg_switch_wal() and CHECKPOINT until a scan of pg_wal is clean), and expire WAL archives and base backups"
	live := slices.ContainsFunc(h.Where, func(p Place) bool { return p.Space == sqlitefile.Live })
	switch m := h.Medium; {
	case m == Temporary:
		return "remove this temporary file: a crash left it, and no restart will"
	case m == Backup:
		return "destroy this archive, or make it again from a purged store"
	case m == Git:
		return "rewrite the history without it, then run git reflog expire --expire=now --all and git gc --prune=now, in every clone and remote"
	case m == SQLiteLog:
		return "VACUUM the database, then run PRAGMA wal_checkpoint(TRUNCATE), or remove a persistent journal while the database is closed"
	case m == Mem0History && live:
		return "set previous_value and new_value to NULL in this id's memory_history rows, delete its rows in messages, then VACUUM all of mem0's files"
	case m == PythonMem0History && live:
		return "set old_memory and new_memory to NULL in this id's history rows, delete its rows in messages, then VACUUM this database"
	case m == Chroma, m == HNSW:
		return "copy the surviving records into a new Chroma folder and destroy this one; neither chroma vacuum nor deleting the collection removes it"
	case m == Postgres:
		return "run REINDEX and VACUUM FULL on the table (plain VACUUM is not enough), then " + recycleWAL
	case m == PostgresWAL:
		return "after REINDEX and VACUUM FULL, " + recycleWAL
	case m == File:
		return "remove the file, or write it again without the deleted memory"
	case slices.Contains(h.Encodings, trigrams):
		return "delete any row that holds it, rebuild the index (INSERT INTO t(t) VALUES('rebuild')), then VACUUM"
	case live:
		return "delete the rows that hold it, then VACUUM"
	}
	return "VACUUM this database; PRAGMA secure_delete=ON keeps later deletes from leaving the same"
}
