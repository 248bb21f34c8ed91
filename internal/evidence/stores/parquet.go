package stores

import (
	"bytes"
	"io"
	"maps"
	"net/url"
	"path"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// The media of a Parquet file, and of the log that makes a Delta table of several.
const (
	Parquet  residue.Medium = "Parquet"
	DeltaLog residue.Medium = "Delta log"
)

var parquet = system{
	layouts: []residue.Layout{
		{Medium: DeltaLog, Format: "parquet", Named: inDeltaLog, Starts: isParquet, Blocks: []*codec.Block{&codec.Parquet}},
		{Medium: DeltaLog, Named: inDeltaLog},
		{Medium: Parquet, Format: "parquet", Starts: isParquet, Blocks: []*codec.Block{&codec.Parquet}, Keeps: both},
	},
	read: func(s *Stores) reader {
		t := &deltaReader{Stores: s, removed: map[string]bool{}}
		return reader{file: t.note, finish: t.inspect}
	},
}

func isParquet(head []byte) bool  { return starts("PAR1\x15")(head) }
func inDeltaLog(name string) bool { return named("_delta_log/*")(name) }

type deltaReader struct {
	*Stores
	files []file
	// removed says, for each file that a log names, whether the last word on it took it out of its table.
	removed map[string]bool
}

// note is shown the commits of a log in order, each after the checkpoint of the same number.
func (s *deltaReader) note(f file, head []byte) error {
	act := func(name string, removes bool) {
		if name, err := url.PathUnescape(name); err == nil && name != "" {
			s.recognise("Delta")
			s.removed[path.Join(path.Dir(path.Dir(f.path)), name)] = removes
		}
	}
	switch {
	case !inDeltaLog(f.name) && isParquet(head):
		s.files = append(s.files, f)
	case !inDeltaLog(f.name):
	case isParquet(head):
		s.decode(f, func(r *io.SectionReader, out *codec.Output) error {
			return codec.ParquetTexts(r, out, func(column string) bool { return column == "add.path" || column == "remove.path" },
				func(_ int, column string, names []string) {
					for _, name := range names {
						act(name, column == "remove.path")
					}
				})
		})
	case path.Ext(f.name) == ".json":
		return f.read(func(r io.Reader) error {
			data, err := evidence.ReadAll(r)
			var parser jsontree.Parser
			// A commit that marks rows as deleted removes a file and adds it again, in either order.
			for _, action := range []string{"remove", "add"} {
				for line := range bytes.Lines(data) {
					act(object(&parser, line).Get(action, "path").Str(), action == "remove")
				}
			}
			return err
		})
	}
	return nil
}

// inspect finds the rows that only removed files have. The others may lag: a file may keep rows that are marked as deleted elsewhere.
func (s *deltaReader) inspect() {
	isRemoved := func(f file) bool { return s.removed[f.path] }
	live := slices.DeleteFunc(slices.Clone(s.files), isRemoved)
	if len(live) > 0 {
		s.lagging = append(s.lagging, func(yield func(Survivor)) { s.rows(live, yield) })
	}
	gone := map[string]Survivor{}
	s.rows(slices.DeleteFunc(s.files, func(f file) bool { return !isRemoved(f) }), func(row Survivor) {
		if row.ID != "" && row.Text != "" {
			gone[row.ID] = row
		}
	})
	if len(gone) == 0 || !s.hasAll(live) || !s.rows(live, func(row Survivor) { delete(gone, row.ID) }) {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(gone)) {
		s.kept(gone[id], -1, Parquet, "the table's log removes this file, and no other has the row")
	}
}

// hasAll reports whether every file that the logs leave in their tables is among these.
func (s *deltaReader) hasAll(files []file) bool {
	missing := maps.Clone(s.removed)
	for _, f := range files {
		missing[f.path] = true
	}
	return !slices.Contains(slices.Collect(maps.Values(missing)), false)
}

func (s *deltaReader) rows(files []file, visit func(Survivor)) (whole bool) {
	wanted := slices.Concat(idFields, textFields, ownerKeys)
	whole = true
	for _, f := range files {
		group, count, columns := 0, 0, map[string][]string{}
		flush := func() {
			for i := range count {
				row := recordOf(func(name string) string {
					if i < len(columns[name]) {
						return columns[name][i]
					}
					return ""
				})
				row.Path = f.path
				visit(row)
			}
			count, columns = 0, map[string][]string{}
		}
		whole = s.decode(f, func(r *io.SectionReader, out *codec.Output) error {
			defer flush()
			return codec.ParquetTexts(r, out, func(column string) bool { return slices.Contains(wanted, column) }, func(next int, column string, texts []string) {
				if next != group {
					flush()
				}
				group, count, columns[column] = next, max(count, len(texts)), texts
			})
		}) && whole
	}
	return whole
}
