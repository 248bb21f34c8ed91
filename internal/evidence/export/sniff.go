package export

import (
	"context"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
)

// Recognises reports whether a file starts as an export of a known format does.
func Recognises(fsys fs.FS, name string) bool {
	const enough = 256 << 10
	file, err := fsys.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	splitter := jsonstream.New(io.LimitReader(evidence.Text(file), enough))
	samples := splitter.Samples()
	if _, err := (Reader{}).recognise(samples); err == nil {
		_, err = Reader{}.recogniseEmpty(samples)
		return err != nil // an empty listing holds nobody's memories
	}
	_, format := knownTable(splitter.Head())
	return format != nil
}

// SniffDatabase reports whether a file is a SQLite database that can be read as an agent's
// memory, and whether it holds what people said. It asks for more proof than reading does, since nobody has said so.
func SniffDatabase(ctx context.Context, fsys fs.FS, name string) (readable, personal bool) {
	if !isDatabase(fsys, name) {
		return false, false
	}
	db, err := openDatabase(ctx, fsys, name)
	if err != nil {
		// What cannot be opened can be told only by its name.
		named := strings.Contains(strings.ToLower(path.Base(name)), "mem")
		return named, named
	}
	defer db.Close()
	if db.isMem0() || db.system() != nil {
		return true, true
	}
	all := db.candidates()
	readable = len(all) > 0 && all[0].score >= surelyMemory
	return readable, readable || db.isMem0History() || db.Shows("checkpoints: thread_id checkpoint") ||
		slices.ContainsFunc(all, func(c candidate) bool { return c.conversation })
}
