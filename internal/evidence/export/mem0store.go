package export

import (
	"context"
	"errors"

	"github.com/wayaudit/wayaudit/internal/evidence/sqlitecopy"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// mem0Store is the SQLite file in which mem0's npm library keeps memories and
// their vectors. A record's line is its row number.
var mem0Store = &Format{
	Name:      "mem0-sqlite",
	Expresses: mem0Fields | Vector,
	decode: func(d *decoder, row jsontree.Value) {
		payload := row.Get("payload")
		switch {
		case payload.Has("linkedMemoryIds"):
			d.aside("entity phrase", payload, false)
		case payload.Has("data"):
			r := d.start(row)
			r.ID, r.Content = r.scalar(ID, row.Get("id")), r.text(Content, payload.Get("data"))
			decodeMem0(r, payload, payload)
			d.emit()
			// Metadata lies beside the text and its second copy.
			for key, member := range payload.Members() {
				if key != "data" && key != "textLemmatized" {
					d.aside(r.ID, member, false)
				}
			}
		default:
			d.stray("the key data in its payload")
		}
	},
}

func (in *input) readVectors(ctx context.Context, db *sqlitecopy.DB) error {
	rows, err := db.QueryContext(ctx, `SELECT rowid, coalesce(id, ''), vector, coalesce(payload, 'null') FROM vectors ORDER BY rowid`)
	if err != nil {
		return err
	}
	defer rows.Close()
	sender := in.rowSender(&layout{format: in.format, assembled: true})
	for rows.Next() {
		var line int
		var id, payload string
		var vector []byte
		if err := rows.Scan(&line, &id, &vector, &payload); err != nil {
			return err
		}
		if err := sender.send(line, `{"id":`+string(jsontree.AppendString(nil, id))+`,"payload":`+payload+"}", vector); err != nil {
			return err
		}
	}
	return errors.Join(rows.Err(), sender.Flush())
}
