package erasure

import (
	"cmp"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

const (
	recycleWAL      = "recycle every old WAL segment (repeat SELECT pg_switch_wal() and CHECKPOINT until a scan of pg_wal is clean), and expire WAL archives and base backups"
	renewStatistics = "ANALYZE the table (if it is empty, call pg_clear_attribute_stats for each column) and run VACUUM FULL pg_statistic"
	purgeDelta      = "run vacuum with zero retention, set delta.logRetentionDuration to zero, write a checkpoint and run cleanup_metadata"
	rewriteHistory  = "rewrite the history without it, then run git reflog expire --expire=now --all and git gc --prune=now, in every clone and remote"
)

// remedies says what removes residue from each kind of file. live is for a live
// row of a database. A database that has no entry is purged like any of SQLite.
var remedies = []struct {
	medium       residue.Medium
	always, live string
	// purges says that always also removes what cannot be decoded.
	purges bool
}{
	{medium: residue.File, always: "remove the file, or write it again without the deleted memory"},
	{medium: residue.Temporary, always: "remove this temporary file: a crash left it, and no restart will"},
	{medium: residue.Backup, always: "destroy this archive, or make it again from a purged store"},
	{medium: residue.Git, always: rewriteHistory},
	{medium: residue.SQLiteLog, always: "VACUUM the database, then run PRAGMA wal_checkpoint(TRUNCATE), or remove a persistent journal while the database is closed"},
	{medium: stores.Mem0History, live: "set previous_value and new_value to NULL in this id's memory_history rows, delete the rows of messages whose content repeats it, then VACUUM all of mem0's files; --format remedy prints a script for this"},
	{medium: stores.PythonMem0History, live: "set old_memory and new_memory to NULL in this id's history rows, delete the rows of messages whose content repeats it, then VACUUM this database; --format remedy prints a script for this"},
	{medium: stores.Chroma, always: "copy the surviving records into a new Chroma folder and destroy this one; neither chroma vacuum nor deleting the collection removes it"},
	{medium: stores.Postgres, always: "run REINDEX and VACUUM FULL on the table (plain VACUUM is not enough); " + renewStatistics + "; then " + recycleWAL, purges: true},
	{medium: stores.PostgresWAL, always: "after REINDEX and VACUUM FULL, " + recycleWAL, purges: true},
	{medium: stores.PostgresStatistics, always: "these are the planner's statistics: " + renewStatistics + "; then " + recycleWAL, purges: true},
	{medium: stores.Qdrant, live: "delete the point through Qdrant, then VACUUM this database"},
	{medium: stores.QdrantServer, always: "copy the surviving points into a new Qdrant folder and destroy this one", purges: true},
	{medium: stores.FAISS, always: "reset the index and insert the surviving memories again", purges: true},
	{medium: stores.FAISSDocstore, always: "delete the memory through mem0; if a .json file of the same name has replaced a .pkl, remove the .pkl"},
	{medium: stores.LangGraph, live: "read the thread's state, call delete_thread and write the state back (RemoveMessage leaves the earlier checkpoints), then VACUUM and run PRAGMA wal_checkpoint(TRUNCATE)"},
	{medium: stores.RedisSnapshot, always: "once the key is deleted, run SAVE to replace this snapshot", purges: true},
	{medium: stores.RedisLog, always: "once the key is deleted, run BGREWRITEAOF and wait for it to end, then SAVE", purges: true},
	{medium: stores.MongoDB, always: "copy the surviving documents into a new data folder and destroy this one (neither a restart nor compact removes it)", purges: true},
	{medium: stores.LevelDB, always: "once the key is deleted, run CompactRange over all keys", purges: true},
	{medium: stores.LanceDB, always: "overwrite the table with its surviving rows, then run optimize with cleanupOlderThan set to now (optimize alone keeps the data file)", purges: true},
	{medium: stores.DuckDB, always: "run COPY FROM DATABASE into a new file and destroy this one (CHECKPOINT and VACUUM leave deleted rows in place)", purges: true},
	{medium: stores.Parquet, always: "write the file again without the deleted rows; in a Delta table, " + purgeDelta, purges: true},
	{medium: stores.DeltaLog, always: "the log keeps each column's minimum and maximum text: " + purgeDelta},
	{medium: stores.Markdown, always: "remove it from this note; if the note is in git, also " + rewriteHistory},
}

// Fix says what removes residue from the store file that holds it.
func Fix(h residue.Hit) string {
	live := slices.ContainsFunc(h.Where, func(p residue.Place) bool { return p.Space == sqlitefile.Live })
	indexed := slices.Contains(h.Encodings, residue.Trigrams) || slices.Contains(h.Encodings, residue.Words)
	for _, r := range remedies {
		if r.medium == h.Medium && (live && !indexed || r.always != "") {
			return cmp.Or(r.always, r.live)
		}
	}
	switch {
	case indexed:
		return "delete any row that holds it, rebuild the index (INSERT INTO t(t) VALUES('rebuild'), or 'optimize' if it keeps no content), then VACUUM"
	case live:
		return "delete the rows that hold it, then VACUUM"
	}
	return "VACUUM this database; PRAGMA secure_delete=ON makes later deletes overwrite the data"
}

// FixCopy says what removes residue from a kind of evidence other than a store.
func FixCopy(kind string) string {
	switch kind {
	case "export", "reexport":
		return "take it out of the record, metadata or message that holds it, and export again; delete no record of somebody else"
	case "restored":
		return "destroy this restore and its backup, and make the backup again from the purged store"
	case "copy":
		return "destroy this file, or make it again from the purged store"
	}
	return "remove the entries that hold it, here and wherever this log is sent, and stop logging it"
}
