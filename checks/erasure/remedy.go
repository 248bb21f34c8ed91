package erasure

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

const recycleWAL = "recycle every old WAL segment (repeat SELECT pg_switch_wal() and CHECKPOINT until a scan of pg_wal is clean), and expire WAL archives and base backups"

// remedies says what removes residue from each kind of file. live is for a live
// row of a database. A database that has no entry is purged like any of SQLite.
var remedies = []struct {
	medium       residue.Medium
	always, live string
}{
	{medium: residue.File, always: "remove the file, or write it again without the deleted memory"},
	{medium: residue.Temporary, always: "remove this temporary file: a crash left it, and no restart will"},
	{medium: residue.Backup, always: "destroy this archive, or make it again from a purged store"},
	{medium: residue.Git, always: "rewrite the history without it, then run git reflog expire --expire=now --all and git gc --prune=now, in every clone and remote"},
	{medium: residue.SQLiteLog, always: "VACUUM the database, then run PRAGMA wal_checkpoint(TRUNCATE), or remove a persistent journal while the database is closed"},
	{medium: stores.Mem0History, live: "set previous_value and new_value to NULL in this id's memory_history rows, delete the rows of messages whose content repeats it, then VACUUM all of mem0's files; --format remedy prints a script for this"},
	{medium: stores.PythonMem0History, live: "set old_memory and new_memory to NULL in this id's history rows, delete the rows of messages whose content repeats it, then VACUUM this database; --format remedy prints a script for this"},
	{medium: stores.Chroma, always: "copy the surviving records into a new Chroma folder and destroy this one; neither chroma vacuum nor deleting the collection removes it"},
	{medium: stores.Postgres, always: "run REINDEX and VACUUM FULL on the table (plain VACUUM is not enough), then " + recycleWAL},
	{medium: stores.PostgresWAL, always: "after REINDEX and VACUUM FULL, " + recycleWAL},
}

func remedy(h residue.Hit) string {
	live := slices.ContainsFunc(h.Where, func(p residue.Place) bool { return p.Space == sqlitefile.Live })
	for _, r := range remedies {
		if r.medium == h.Medium && (live || r.always != "") {
			return cmp.Or(r.always, r.live)
		}
	}
	switch {
	case slices.Contains(h.Encodings, residue.Trigrams):
		return "delete any row that holds it, rebuild the index (INSERT INTO t(t) VALUES('rebuild')), then VACUUM"
	case live:
		return "delete the rows that hold it, then VACUUM"
	}
	return "VACUUM this database; PRAGMA secure_delete=ON keeps later deletes from leaving the same"
}
