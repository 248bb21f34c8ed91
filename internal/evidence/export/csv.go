package export

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/csvtable"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// knownTable returns the header, among the first lines, of a known system's table, and that system's format.
func knownTable(head []byte) (csvtable.Table, *Format) {
	for _, t := range csvtable.Candidates(head) {
		for _, format := range foreign {
			if len(format.columns) > 0 && t.Has(format.columns...) {
				return t, format
			}
		}
	}
	return csvtable.Table{}, nil
}

// columnOf returns the index of the column that holds a mapped path, or -1, and
// the key under which the path will look for it.
func columnOf(t csvtable.Table, path string) (int, string) {
	if i := t.Column(path); i >= 0 {
		return i, path
	}
	outer, _, _ := strings.Cut(path, ".")
	return t.Column(outer), outer
}

// findTable returns the header, among the first lines, with most of the mapped columns.
func (m *mapping) findTable(head []byte) (best csvtable.Table, found bool) {
	if m == nil {
		return best, false
	}
	most := 0
	for _, t := range csvtable.Candidates(head) {
		if i, _ := columnOf(t, m.content); i < 0 {
			continue
		}
		n := 0
		for _, b := range m.bindings {
			if i, _ := columnOf(t, b.path); i >= 0 {
				n++
			}
		}
		if n > most {
			best, most = t, n
		}
	}
	return best, most > 0
}

// keys returns the key of each column in a row's JSON form.
func (m *mapping) keys(t csvtable.Table) ([]string, error) {
	keys, taken := make([]string, len(t.Header)), map[string]bool{}
	for _, b := range m.bindings {
		i, key := columnOf(t, b.path)
		if i < 0 {
			return nil, fmt.Errorf("line %d: the mapping names the column %q, which the header lacks; it has %s", t.Above+1, b.path, listKeys(t.Header))
		}
		if slices.Contains(t.Header[i+1:], t.Header[i]) {
			return nil, fmt.Errorf("line %d: the header has the mapped column %q twice; rename one", t.Above+1, key)
		}
		keys[i], taken[key] = key, true
	}
	for i, name := range t.Header {
		if keys[i] != "" {
			continue
		}
		const maxName = 256 // each row repeats it
		if name = strings.ToValidUTF8(name, "?"); name == "" || len(name) > maxName || taken[name] {
			name = fmt.Sprintf("column %d", i+1)
		}
		keys[i], taken[name] = name, true
	}
	return keys, nil
}

// readTable sends on the rows of a CSV file, as items of a format with these keys.
func (in *input) readTable(t csvtable.Table, format *Format, keys []string, text io.Reader) error {
	const maxBytes, maxRows = 1 << 20, 2048
	in.format = format
	l, size := &layout{format: format, assembled: true}, 0
	var waiting []csvtable.Row
	flush := func() error {
		rows := waiting
		waiting, size = nil, 0
		return in.emit(batch{in, l, func(d *decoder) {
			for _, row := range rows {
				d.decodeRow(keys, row)
			}
		}})
	}
	err := t.Read(text, func(row csvtable.Row) error {
		for _, cell := range row.Cells {
			size += len(cell) + 1
		}
		if waiting = append(waiting, row); len(waiting) < maxRows && size < maxBytes {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	return flush()
}

// decodeRow reads a row as the JSON object that has its cells as strings.
func (d *decoder) decodeRow(keys []string, row csvtable.Row) {
	if d.origin.Line = row.Line; row.Fault != "" {
		d.malformed(csvtable.Invalid, row.Fault)
		return
	}
	d.row = append(d.row[:0], '{')
	for i, cell := range row.Cells {
		if d.row = append(jsontree.AppendString(d.row, keys[i]), ':'); csvtable.IsNull(cell) {
			d.row = append(d.row, "null,"...)
		} else {
			d.row = append(jsontree.AppendString(d.row, cell), ',')
		}
	}
	d.row[len(d.row)-1] = '}'
	d.decode(jsonstream.Item{Raw: string(d.row), Line: row.Line})
}

// returnsToNewlines reads text whose lines end in a carriage return alone.
type returnsToNewlines struct{ io.Reader }

func (r returnsToNewlines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	return n, err
}
