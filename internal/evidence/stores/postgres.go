package stores

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence/postgres"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// RowTexts hands yield the texts in the live rows of PostgreSQL's tables. Without
// the catalog, columns cannot be told apart, so these stand in only for a missing export.
func (s *Stores) RowTexts(yield func(Survivor)) {
	page := make([]byte, postgres.PageSize)
	for _, f := range s.relations {
		s.failed(f, f.read(func(r io.Reader) error {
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
		}))
	}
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
