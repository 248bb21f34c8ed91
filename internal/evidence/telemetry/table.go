package telemetry

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/wayaudit/wayaudit/internal/csvtable"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// findAuditTable returns the table of MemoryOps' audit rows whose header is among the first lines, or nil.
func findAuditTable(head []byte) *csvtable.Table {
	for _, t := range csvtable.Candidates(head) {
		// psql draws its tables with bars too, and pads their cells.
		if t.Has(auditColumns...) && (t.Comma != '|' || !t.Spaced) {
			return &t
		}
	}
	return nil
}

// splitTable delivers the lines above the header as they are, and each row as the JSON
// object that PostgreSQL makes of it. head is the start of text.
func splitTable(t *csvtable.Table, head []byte, text io.Reader, yield func(jsonstream.Item) error) error {
	title := bytes.Join(bytes.SplitAfterN(head, []byte("\n"), t.Above+1)[:t.Above], nil)
	if err := splitLines(bytes.NewReader(title), yield); err != nil {
		return err
	}
	names := t.Names()
	return t.Read(text, func(row csvtable.Row) error { return yield(auditItem(names, row)) })
}

func auditItem(names []string, row csvtable.Row) jsonstream.Item {
	if row.Fault != "" {
		return jsonstream.Damaged(row.Line, csvtable.Invalid, row.Fault)
	}
	object := []byte{'{'}
	for i, cell := range row.Cells {
		object = append(jsontree.AppendString(object, names[i]), ':')
		switch {
		case names[i] != "reason" && csvtable.IsNull(cell): // a reason is never null
			object = append(object, "null"...)
		case names[i] == "metadata" && json.Valid([]byte(cell)):
			object = append(object, cell...)
		default:
			object = jsontree.AppendString(object, cell)
		}
		object = append(object, ',')
	}
	object[len(object)-1] = '}'
	return jsonstream.Item{Raw: string(object), Line: row.Line}
}
