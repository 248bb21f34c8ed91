package stores

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence/codec"
	"github.com/wayaudit/wayaudit/internal/evidence/postgres"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// The media of PostgreSQL: its tables and indexes, and its write-ahead log.
const (
	Postgres    residue.Medium = "PostgreSQL"
	PostgresWAL residue.Medium = "PostgreSQL WAL"
)

var postgreSQL = system{
	layouts: []residue.Layout{
		{Medium: PostgresWAL, Format: "postgresql-wal", Blocks: []*codec.Block{&codec.Pglz},
			Holds: func(block []byte) bool { return postgres.IsWAL(block[:min(len(block), postgres.PageSize)]) }},
		{Medium: Postgres, Format: "postgresql", Blocks: []*codec.Block{&codec.Pglz}, Holds: postgres.IsRelation},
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

// rowTexts hands yield the texts in the live rows of a table. Without the catalog, columns cannot be told apart.
func (s *Stores) rowTexts(f file, yield func(Survivor)) error {
	return f.read(func(r io.Reader) error {
		page := make([]byte, postgres.PageSize)
		for buffered := bufio.NewReaderSize(r, 256<<10); s.ctx.Err() == nil; {
			if _, err := io.ReadFull(buffered, page); errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return err
			}
			postgres.LiveRows(page, func(row []byte) {
				textRuns(row, func(text []byte) { yield(Survivor{Item: residue.Item{Text: string(text)}, Path: f.path}) })
			})
		}
		return nil
	})
}

// textRuns visits each stretch of data that is text, and long enough to be told apart.
func textRuns(data []byte, visit func([]byte)) {
	for start, at := 0, 0; at <= len(data); {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size <= 1 || r < ' ' && r != '\n' && r != '\r' && r != '\t' {
			if at-start >= residue.MinText {
				visit(data[start:at])
			}
			start = at + 1
		}
		at += max(size, 1)
	}
}
