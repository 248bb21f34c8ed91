package export

import (
	"errors"
	"fmt"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence/sqlschema"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// searchOtherTables sends on, as parts that are no memory, the rows of each table but those that were read.
func (in *input) searchOtherTables(db *database, read []string) error {
	var searched, unread []string
	for _, name := range db.Ordinary() {
		if slices.ContainsFunc(read, func(known string) bool { return db.Table(known) == db.Table(name) }) {
			continue
		}
		sender := in.rowSender(&layout{format: in.format, assembled: true, decode: func(d *decoder, row jsontree.Value) {
			d.aside(fmt.Sprintf("%s row %d", name, d.origin.Line), row, false)
		}})
		var object []byte
		var sendErr error
		line := 0
		err := db.Each(db.ctx, db.Table(name).SelectAll(), func(row sqlschema.Row) error {
			line, object = line+1, appendRow(object[:0], row, memoryTable{})
			sendErr = sender.send(line, string(object), nil)
			return sendErr
		})
		if err := errors.Join(sendErr, sender.Flush(), db.ctx.Err()); err != nil {
			return err
		}
		if err == nil {
			searched = append(searched, name)
		} else { // it is damaged, or needs a function that only its own program has
			unread = append(unread, name)
		}
	}
	if searched != nil {
		in.reading += "; " + tableNames(searched) + " only for secrets and planted text"
	}
	if unread != nil {
		in.reading += "; could not read or search " + tableNames(unread)
	}
	return nil
}
