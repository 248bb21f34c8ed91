// Package stores reads what the files of known memory systems say of
// themselves: which records are live, and which were deleted and yet kept.
package stores

import (
	"context"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitefile"
)

// systems lists the store systems. Each is one value in a file of its own.
var systems = []system{mem0, chroma, mcp, postgreSQL, qdrant, faiss, langGraph, redis, mongoDB, levelDB, lanceDB, duckDB, parquet, markdown, sqliteVec, ownedTables}

// system is a program that stores memories.
type system struct {
	// layouts tells a scan the system's files, and their encodings.
	layouts []residue.Layout
	// read, if set, returns the reader for one audit, which adds what it finds to s.
	read func(s *Stores) reader
}

// reader is shown every file of the stores, and passes over those of other systems. Any of its functions may be nil.
type reader struct {
	database func(file, *sqlitefile.DB) error
	// file is shown what is no SQLite database, with its first headSize bytes.
	file func(f file, head []byte) error
	// finish is called after the last file.
	finish func()
}

const headSize = codec.HeadSize

// Layouts returns those of all the systems.
func Layouts() (layouts []residue.Layout) {
	for _, system := range systems {
		layouts = append(layouts, system.layouts...)
	}
	return layouts
}

// Stores is what the files of all the stores show.
type Stores struct {
	// Systems names the systems that were recognised and keep track of their deletions.
	Systems []string
	// KeepsVectors says that one of them also shows the deleted vectors that it keeps.
	KeepsVectors bool
	// Live and Deleted hold ids, for the systems that have them.
	Live, Deleted IDs
	Remnants      []Remnant
	// Writes is nil unless a store shows both halves of its writes: its vectors and its history.
	Writes *Writes
	// Unread lists the files of known systems that could not be read to their end.
	Unread []residue.Limit
	// Unopened lists the files, folders and links that could not be opened at all.
	Unopened []string

	// Tables lists those whose rows have an owner, or belong to a memory.
	Tables []*Table
	// Unpacked is as in [residue.Scanner], until the stores are closed.
	Unpacked map[string]*residue.Unpacked
	// NoRoom is the first failure to write a temporary file, which is no fault of the store.
	NoRoom error

	ctx                           context.Context
	survivors, lagging, fragments []func(yield func(Survivor))
	budget                        *codec.Budget
	// decoded holds what each file has been charged to the budget.
	decoded map[string]int64
	// archives lists the paths of those whose members lie in copies.
	archives []string
	copies   *evidence.Copies
}

// Remnant is a deleted memory, or a part of one, that the store still holds.
type Remnant struct {
	// Item has a text or a vector where the other files are worth searching for it.
	residue.Item
	// Unnamed says that it stands for any number of memories, which may be among those of a list.
	Unnamed bool
	// Kinds says what is held.
	Kinds []residue.Kind
	// Path is the file on disk, and Member the one within it.
	Path, Member string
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
	// Owner is whom the record belongs to, where the store says.
	Owner string
	Path  string
	// Current is set where the store gives every record's present vector, and this is one.
	Current bool
	// Row says where it lies, if that is a table of a SQLite database.
	Row Row
}

// Inspect reads the stores. What it cannot open it only lists, since a scan says more about that.
// expansion is as in [residue.Scanner]. The result must be closed.
func Inspect(ctx context.Context, sources []evidence.Source, expansion int64) (*Stores, error) {
	s := newStores(ctx, &codec.Budget{Size: expansion}, new(evidence.Copies))
	readers := s.readers()
	var archives []file
	for _, source := range sources {
		for _, f := range s.regularFiles(source) {
			if isArchive := s.inspect(f, readers); isArchive {
				archives = append(archives, f)
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
	}
	s.finish(readers)
	// An archive is the store itself only if no other file has records.
	isStore := len(s.survivors)+len(s.lagging)+len(s.fragments)+len(s.Systems) == 0 && len(archives) > 0
	readers = s.readers()
	for _, f := range archives {
		inspect := s.inspectBackup
		if isStore {
			inspect = func(f file) error { return s.inspectArchive(f, readers) }
		}
		if err := inspect(f); err != nil {
			s.Close()
			return nil, err
		}
	}
	if isStore {
		s.finish(readers)
	}
	return s, nil
}

func newStores(ctx context.Context, budget *codec.Budget, copies *evidence.Copies) *Stores {
	return &Stores{ctx: ctx, budget: budget, decoded: map[string]int64{}, copies: copies, Unpacked: map[string]*residue.Unpacked{}}
}

func (s *Stores) readers() (readers []reader) {
	for _, system := range systems {
		if system.read != nil {
			readers = append(readers, system.read(s))
		}
	}
	return readers
}

func (s *Stores) finish(readers []reader) {
	for _, r := range readers {
		if r.finish != nil {
			r.finish()
		}
	}
	for i, r := range s.Remnants {
		if archive, member, ok := s.InArchive(r.Path); ok {
			s.Remnants[i].Path, s.Remnants[i].Member, s.Remnants[i].Medium = archive, member, residue.Backup
		}
	}
}

func (s *Stores) inspect(f file, readers []reader) (isArchive bool) {
	switch head, err := f.head(); {
	case err != nil:
		s.Unopened = append(s.Unopened, f.path)
	case codec.ArchiveOf(head[:min(len(head), 512)]) != nil:
		return true
	case sqlitefile.Is(head):
		s.database(f, func(db *sqlitefile.DB) (err error) {
			for _, r := range readers {
				if r.database != nil && err == nil {
					err = r.database(f, db)
				}
			}
			return err
		})
	default:
		for _, r := range readers {
			if r.file != nil {
				s.failed(f, r.file(f, head))
			}
		}
	}
	return false
}

// Survivors hands yield the live records of the systems that name them.
func (s *Stores) Survivors(yield func(Survivor)) {
	for _, read := range s.survivors {
		read(yield)
	}
}

// Lags reports whether [Stores.Lagging] has anything to read.
func (s *Stores) Lags() bool { return len(s.lagging) > 0 }

// Lagging hands yield the live records of the systems whose files may not show their latest deletes, as a snapshot does not.
// So that none is taken for proof that an id is live, the id is in Row.Key.
func (s *Stores) Lagging(yield func(Survivor)) {
	for _, read := range s.lagging {
		read(func(live Survivor) {
			live.Row.Key, live.ID = live.ID, ""
			yield(live)
		})
	}
}

// Fragments hands yield the live texts of the systems whose records cannot be
// told apart without their schema. These stand in only for a missing export.
func (s *Stores) Fragments(yield func(Survivor)) {
	for _, read := range s.fragments {
		read(yield)
	}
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
	if evidence.IsScratch(err) {
		s.NoRoom = err
	} else if err != nil {
		s.Unread = append(s.Unread, residue.Limit{Path: f.path, Reason: "could not be read as its system's records", Unread: true})
	}
}

// liveIn is the place of a remnant in a live row of a table.
func liveIn(table string) []residue.Place {
	return []residue.Place{{Space: sqlitefile.Live, Object: table}}
}
