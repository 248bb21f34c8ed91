// Package sqlitecopy opens a private copy of a SQLite database.
//
// No mode of SQLite reads a database in place safely: mode=ro writes the -shm
// file, and immutable=1 silently ignores what the write-ahead log holds.
package sqlitecopy

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	_ "modernc.org/sqlite" // the driver
)

// Magic is how every SQLite database starts.
const Magic = "SQLite format 3\x00"

// Sidecars are the suffixes of the files that hold a database's unsettled transactions.
var Sidecars = []string{"-wal", "-journal"}

// DB is an open copy. Close removes it.
type DB struct {
	*sql.DB
	// Path is the copy, with its log applied and any unfinished transaction rolled back.
	Path string
}

// Open copies the named database, with its -wal and -journal, to a temporary folder and opens it.
func Open(ctx context.Context, fsys fs.FS, name string) (*DB, error) {
	dir, err := os.MkdirTemp("", "wayaudit-sqlite-")
	if err != nil {
		return nil, err
	}
	db := &DB{Path: filepath.Join(dir, "copy.db")}
	if err := db.open(ctx, fsys, name); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (db *DB) open(ctx context.Context, fsys fs.FS, name string) (err error) {
	if err := copyFile(db.Path, fsys, name); err != nil {
		return err
	}
	for _, suffix := range Sidecars {
		if err := copyFile(db.Path+suffix, fsys, name+suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	copied := db.size()
	if db.DB, err = sql.Open("sqlite", db.Path+"?_pragma=trusted_schema(0)"); err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, "SELECT count(*) FROM sqlite_schema; PRAGMA wal_checkpoint(TRUNCATE)"); err != nil {
		return fmt.Errorf("not a readable SQLite database: %w", err)
	}
	// Recovery can only put back pages that these files hold, but a journal may claim any number.
	if db.size() > 2*copied {
		return errors.New("not a readable SQLite database: its journal claims more pages than there are")
	}
	return nil
}

// size is that of the copy together with its sidecars.
func (db *DB) size() (size int64) {
	for _, suffix := range append([]string{""}, Sidecars...) {
		if info, err := os.Stat(db.Path + suffix); err == nil {
			size += info.Size()
		}
	}
	return size
}

// Close closes the copy and removes it.
func (db *DB) Close() (err error) {
	if db.DB != nil {
		err = db.DB.Close()
	}
	return errors.Join(err, os.RemoveAll(filepath.Dir(db.Path)))
}

func copyFile(to string, fsys fs.FS, name string) error {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", name)
	}
	in, err := fsys.Open(name)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
