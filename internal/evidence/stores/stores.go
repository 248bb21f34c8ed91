// Package stores reads what the files of known memory systems say of
// themselves: which records are live, and which were deleted and yet kept.
package stores

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"math"
	"path"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/postgres"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// Stores is what the files of all the stores show.
type Stores struct {
	// Systems names the systems that were recognised and keep track of their deletions.
	Systems []string
	// Live and Deleted hold ids, for the systems that have them.
	Live, Deleted map[string]bool
	Remnants      []Remnant
	// Writes is nil unless a mem0 store has both its vectors and its history.
	Writes *Writes
	// Unread lists the files of known systems that could not be read to their end.
	Unread []residue.Limit
	// Unopened lists the files, folders and links that could not be opened at all.
	Unopened []string

	ctx       context.Context
	survivors []func(yield func(Survivor))
	relations []file
	mem0      mem0
	// segments holds, for each Chroma database's folder, the ids of its segments.
	segments map[string]map[string]bool
}

// Remnant is a deleted memory, or a part of one, that the store still holds.
type Remnant struct {
	// Item has a text or a vector where the other files are worth searching for it.
	residue.Item
	// Kinds says what is held.
	Kinds []residue.Kind
	Path  string
	// Offset is negative where Where says the place.
	Offset int64
	Where  []residue.Place
	Medium residue.Medium
	// Shown says how the store shows it, and Suspect that this falls short of proof.
	Shown   string
	Suspect bool
}

// Survivor is a live record, or a part of one. It is valid only during the call that delivers it.
type Survivor struct {
	// Item has no ID where the store gives none.
	residue.Item
	Path string
	// Current is set where the store gives every record's present vector, and this is one.
	Current bool
}

// file is one file of a store.
type file struct {
	fsys       fs.FS
	name, path string
}

// Inspect reads the stores. What it cannot open it only lists, since a scan says more about that.
func Inspect(ctx context.Context, sources []evidence.Source) (*Stores, error) {
	s := &Stores{ctx: ctx, Live: map[string]bool{}, Deleted: map[string]bool{}, segments: map[string]map[string]bool{}}
	var indexes []file
	for _, source := range sources {
		for _, f := range s.regularFiles(source) {
			switch head, err := f.head(); {
			case err != nil:
				s.Unopened = append(s.Unopened, f.path)
			case sqlitefile.Is(head):
				s.database(f, func(db *sqlitefile.DB) error { return s.inspectDatabase(f, db) })
			case path.Base(f.name) == hnswData:
				indexes = append(indexes, f)
			case postgres.IsRelation(head):
				s.relations = append(s.relations, f)
			case isMCPLeftover(f.name):
				s.failed(f, s.inspectLeftover(f))
			case bytes.HasPrefix(head, []byte(`{"type":"entity"`)):
				s.recognise(mcpSystem)
				s.survivors = append(s.survivors, func(yield func(Survivor)) { s.failed(f, graphSurvivors(f, yield)) })
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
	}
	for _, f := range indexes {
		s.failed(f, s.inspectHNSW(f))
	}
	s.Writes = s.compareWrites()
	return s, nil
}

// Survivors hands yield the live records of the systems that name them.
func (s *Stores) Survivors(yield func(Survivor)) {
	for _, read := range s.survivors {
		read(yield)
	}
}

func (s *Stores) inspectDatabase(f file, db *sqlitefile.DB) error {
	for _, h := range histories {
		if h.isIn(db) {
			if err := s.inspectHistory(f, db, h); err != nil {
				return err
			}
		}
	}
	if db.Has(logTable, "operation", "topic", "id", "vector", "metadata") && db.Has("embeddings", "embedding_id") {
		return s.inspectChroma(f, db)
	}
	if db.Has(vectorTable, "id", "vector", "payload") {
		return s.inspectVectors(f, db)
	}
	return nil
}

func (s *Stores) database(f file, use func(*sqlitefile.DB) error) {
	s.failed(f, sqlitefile.ViewSettled(s.ctx, f.fsys, f.name, use))
}

// survivorsIn notes that a database has live records, to be read when they are asked for.
func (s *Stores) survivorsIn(f file, read func(*sqlitefile.DB, func(Survivor)) error) {
	s.survivors = append(s.survivors, func(yield func(Survivor)) {
		s.database(f, func(db *sqlitefile.DB) error { return read(db, yield) })
	})
}

func (s *Stores) recognise(system string) {
	if !slices.Contains(s.Systems, system) {
		s.Systems = append(s.Systems, system)
	}
}

func (s *Stores) failed(f file, err error) {
	if err != nil {
		s.Unread = append(s.Unread, residue.Limit{Path: f.path, Reason: "could not be read as its system's records", Unread: true})
	}
}

func (s *Stores) regularFiles(source evidence.Source) (files []file) {
	if source.FS == nil {
		return nil
	}
	_ = fs.WalkDir(source.FS, source.Name, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type() == fs.ModeSymlink {
			_, err = fs.Stat(source.FS, name)
		}
		switch {
		case errors.Is(err, fs.ErrNotExist): // a link to nothing
		case err != nil:
			s.Unopened = append(s.Unopened, source.File(name).Path)
		case entry.IsDir() && entry.Name() == ".git":
			return fs.SkipDir
		case entry.Type().IsRegular():
			files = append(files, file{source.FS, name, source.File(name).Path})
		}
		return nil
	})
	return files
}

// head returns the file's first page, or what there is of it.
func (f file) head() (head []byte, err error) {
	err = f.read(func(r io.Reader) error {
		head, err = io.ReadAll(io.LimitReader(r, postgres.PageSize))
		return err
	})
	return head, err
}

func (f file) read(use func(io.Reader) error) error {
	r, err := f.fsys.Open(f.name)
	if err != nil {
		return err
	}
	defer r.Close()
	return use(r)
}

// decodeFloats decodes little-endian float32s into the room of vector.
func decodeFloats(vector []float32, data []byte) []float32 {
	vector = slices.Grow(vector[:0], len(data)/4)[:len(data)/4]
	for i := range vector {
		vector[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i : 4*i+4]))
	}
	return vector
}

// liveIn is the place of a remnant in a live row of a table.
func liveIn(table string) []residue.Place {
	return []residue.Place{{Space: sqlitefile.Live, Object: table}}
}
