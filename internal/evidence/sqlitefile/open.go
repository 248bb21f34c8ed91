package sqlitefile

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitecopy"
)

// View hands use the named database as its own file has it.
func View(fsys fs.FS, name string, use func(*DB) error) error {
	return evidence.ReadAt(fsys, name, func(file *io.SectionReader) error {
		db, err := Open(file, file.Size())
		if err != nil {
			return err
		}
		return use(db)
	})
}

// Unsettled reports whether a log or a journal lies beside the named database.
func Unsettled(fsys fs.FS, name string) bool {
	return slices.ContainsFunc(sqlitecopy.Sidecars, func(suffix string) bool {
		info, err := fs.Stat(fsys, name+suffix)
		return err == nil && info.Size() > 0
	})
}

// ViewSettled hands use the named database as a query would see it. Only an
// unsettled one needs a copy, which SQLite itself then recovers.
func ViewSettled(ctx context.Context, fsys fs.FS, name string, use func(*DB) error) error {
	if !Unsettled(fsys, name) {
		return View(fsys, name, use)
	}
	settled, err := sqlitecopy.Open(ctx, fsys, name)
	if err != nil {
		return err
	}
	defer settled.Close()
	return View(os.DirFS(filepath.Dir(settled.Path)), filepath.Base(settled.Path), use)
}
