package lineage

import (
	"bufio"
	"io"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
	"github.com/wayaudit/wayaudit/internal/evidence/stores"
)

// Entry is one vector of an index. Its content is as much as the evidence shows.
type Entry struct {
	ID, Path string
	Line     int
	Content
}

// Index is a vector index that is kept apart from the records.
type Index struct {
	// Entries are in input order, each id once.
	Entries []*Entry
	// Named is set if the user named it as the export's index, and unset if it was found in a store's files.
	Named bool
	// Partial is set if there may be entries that were not read.
	Partial bool

	byID map[string]*Entry
}

func (x *Index) add(e *Entry) {
	if x.byID == nil {
		x.byID = map[string]*Entry{}
	}
	if e.ID != "" && x.byID[e.ID] == nil {
		x.byID[e.ID], x.Entries = e, append(x.Entries, e)
	}
}

// Of returns a record's entry, which has its vector's id or else its own, or nil.
func (x *Index) Of(r *Record) *Entry {
	if e := x.byID[r.VectorID]; e != nil {
		return e
	}
	return x.byID[r.ID]
}

// Observe is the observer of a pass over a listing of the index, in any format of export.
func (x *Index) Observe() export.Visitor {
	var h hasher
	var entries []*Entry
	return export.Visitor{
		Record: func(rec *export.Record) {
			entries = append(entries, &Entry{strings.Clone(rec.ID), rec.Path, rec.Line, contentOf(&h, rec)})
		},
		Merge: func() {
			for _, e := range entries {
				x.add(e)
			}
		},
	}
}

// ReadIDs adds the entries of a file that has one id on each line.
func (x *Index) ReadIDs(file evidence.File) error {
	return file.ReadText(func(r io.Reader) (evidence.Content, error) {
		lines, count := bufio.NewScanner(r), 0
		for line := 1; lines.Scan(); line++ {
			// jq and CSV writers quote a string.
			if id := strings.Trim(strings.TrimSpace(lines.Text()), `"`); id != "" {
				x.add(&Entry{ID: id, Path: file.Path, Line: line})
				count++
			}
		}
		return evidence.Content{Format: "ids", Records: &count}, lines.Err()
	})
}

// IndexIn returns the vectors of those stores whose files show each record's present one.
func IndexIn(s *stores.Stores) *Index {
	var h hasher
	x := new(Index)
	s.Survivors(func(v stores.Survivor) {
		if v.Current && len(v.Vector) > 0 {
			x.add(&Entry{ID: strings.Clone(v.ID), Path: v.Path, Content: hashContent(&h, v.Text, v.Vector)})
		}
	})
	x.Partial = len(s.Unread)+len(s.Unopened) > 0
	return x
}
