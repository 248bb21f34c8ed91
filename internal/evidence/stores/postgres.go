package stores

import (
	"bufio"
	"errors"
	"io"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/postgres"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// The media of PostgreSQL: its tables and indexes, its planner's statistics and its write-ahead log.
const (
	Postgres           residue.Medium = "PostgreSQL"
	PostgresStatistics residue.Medium = "PostgreSQL statistics"
	PostgresWAL        residue.Medium = "PostgreSQL WAL"
)

var postgreSQL = system{
	layouts: []residue.Layout{
		{Medium: PostgresWAL, Format: "postgresql-wal", Blocks: []*codec.Block{&codec.Toast, &codec.PageImages},
			Holds: func(block []byte) bool { return postgres.IsWAL(block[:min(len(block), postgres.PageSize)]) }},
		// These are the numbers of pg_statistic and of its TOAST table, until they are first rewritten.
		{Medium: PostgresStatistics, Format: "postgresql", Blocks: relationBlocks, Named: named("2619", "2840"), Holds: postgres.IsRelation},
		{Medium: Postgres, Format: "postgresql", Blocks: relationBlocks, Holds: postgres.IsRelation, Keeps: both},
	},
	read: func(s *Stores) reader {
		return reader{file: func(f file, head []byte) error {
			if postgres.IsRelation(head) {
				s.fragments = append(s.fragments, func(yield func(Survivor)) { s.failed(f, s.rowTexts(f, yield)) })
			}
			return nil
		}}
	},
}

var relationBlocks = []*codec.Block{&codec.Toast, &codec.Frames}

// rowTexts hands yield the texts in the live rows of a table. Without the catalog, columns cannot be told apart.
func (s *Stores) rowTexts(f file, yield func(Survivor)) error {
	texts := func(data []byte) {
		textRuns(data, func(text []byte) { yield(Survivor{Item: residue.Item{Text: string(text)}, Path: f.path}) })
	}
	// rows holds the live ones end to end, in which the compressed values are then looked for.
	const enough = 4 << 20
	var rows []byte
	expand := func() {
		rows = append(rows, make([]byte, 32)...) // a header is recognised only with some bytes after it
		out := codec.Output{Left: codec.MaxPart, Part: func(p codec.Part) { texts(p.Data) }, Undecoded: func(codec.Undecoded) {}}
		codec.Toast.Find(codec.Window{Data: rows, Own: len(rows)}, &out)
		rows = rows[:0]
	}
	defer expand()
	return f.read(func(r io.Reader) error {
		page := make([]byte, postgres.PageSize)
		for buffered := bufio.NewReaderSize(r, 256<<10); s.ctx.Err() == nil; {
			if _, err := io.ReadFull(buffered, page); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return err
			}
			postgres.LiveRows(page, func(row []byte, isChunk bool) {
				if rows = append(rows, row...); !isChunk {
					texts(row)
				}
			})
			if len(rows) >= enough {
				expand()
			}
		}
		return nil
	})
}
