package export

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsonstream"
)

// table is the shape of a CSV file.
type table struct {
	comma rune
	// above counts the lines before the header, such as a title.
	above  int
	header []string
}

// headers returns each way in which one of the first lines could be a header.
func headers(head []byte) (tables []table) {
	const maxLines, maxLength = 20, 64 << 10
	above := 0
	for line := range bytes.Lines(head) {
		for _, comma := range ",;\t|" {
			r := csv.NewReader(bytes.NewReader(line[:min(len(line), maxLength)]))
			r.Comma, r.TrimLeadingSpace = comma, comma != '\t'
			if cells, err := r.Read(); err == nil && !strings.ContainsAny(cells[0], "{[\x00") {
				tables = append(tables, table{comma, above, cells})
			}
		}
		if above++; above == maxLines {
			break
		}
	}
	return tables
}

// column returns the index of the column that holds a mapped path, and the key
// under which the path will look for it. A spreadsheet's user may have changed
// a header's case and spacing.
func (t table) column(path string) (int, string) {
	plain := strings.NewReplacer(" ", "", "_", "", "-", "", "\u00a0", "")
	outer, _, _ := strings.Cut(path, ".")
	for _, key := range [...]string{path, outer} {
		if i := slices.Index(t.header, key); i >= 0 {
			return i, key
		}
		if i := slices.IndexFunc(t.header, func(name string) bool { return strings.EqualFold(plain.Replace(name), plain.Replace(key)) }); i >= 0 {
			return i, key
		}
	}
	return -1, ""
}

// findTable returns the header, among the first lines, with most of the mapped columns.
func (m *mapping) findTable(head []byte) (best table, found bool) {
	if m == nil {
		return table{}, false
	}
	most := 0
	for _, t := range headers(head) {
		if i, _ := t.column(m.content); i < 0 {
			continue
		}
		n := 0
		for _, b := range m.bindings {
			if i, _ := t.column(b.path); i >= 0 {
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
func (m *mapping) keys(t table) ([]string, error) {
	keys, taken := make([]string, len(t.header)), map[string]bool{}
	for _, b := range m.bindings {
		i, key := t.column(b.path)
		if i < 0 {
			return nil, fmt.Errorf("line %d: the mapping names the column %q, which the header lacks; it has %s", t.above+1, b.path, listKeys(t.header))
		}
		if slices.Contains(t.header[i+1:], t.header[i]) {
			return nil, fmt.Errorf("line %d: the header has the mapped column %q twice; rename one", t.above+1, key)
		}
		keys[i], taken[key] = key, true
	}
	for i, name := range t.header {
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

// tableRow is one row of a table, or the reason why it is none.
type tableRow struct {
	line  int
	cells []string
	fault string
}

// readTable sends on the rows of a CSV file, as items of a format with these keys.
func (in *input) readTable(t table, format *Format, keys []string, text io.Reader) error {
	in.format = format
	limit := &rowLimit{r: text, comma: []byte(string(t.comma))}
	buffered := bufio.NewReaderSize(limit, 64<<10)
	for range t.above {
		if _, err := buffered.ReadBytes('\n'); err != nil {
			return err
		}
	}
	r := csv.NewReader(buffered)
	r.Comma, r.FieldsPerRecord, r.LazyQuotes = t.comma, -1, t.comma == '\t'

	const maxBytes, maxRows = 1 << 20, 2048
	for l, done := (&layout{format: format, assembled: true}), false; !done; {
		var rows []tableRow
		for start := r.InputOffset(); len(rows) < maxRows && r.InputOffset()-start < maxBytes; {
			limit.size, limit.commas = 0, 0
			row, err := t.next(r)
			if limit.err != nil {
				return fmt.Errorf("line %d: %w", row.line, limit.err)
			}
			if done = errors.Is(err, io.EOF); done {
				break
			} else if err != nil {
				return err
			}
			rows = append(rows, row)
		}
		if err := in.emit(batch{in, l, func(d *decoder) { t.decode(d, keys, rows) }}); err != nil {
			return err
		}
	}
	return nil
}

// rowLimit ends the text within a row that is past a limit. Its counts are reset for each row.
type rowLimit struct {
	r            io.Reader
	comma        []byte
	size, commas int
	err          error
}

func (l *rowLimit) Read(p []byte) (int, error) {
	const maxCommas = 1_000_000
	switch {
	case l.size > jsonstream.MaxItem:
		l.err = fmt.Errorf("one row is larger than the limit of %d MiB; look for a quote that is never closed", jsonstream.MaxItem>>20)
	case l.commas > maxCommas:
		l.err = fmt.Errorf("one row has more than the limit of %d separators; look for a quote that is never closed", maxCommas)
	default:
		n, err := l.r.Read(p)
		l.size, l.commas = l.size+n, l.commas+bytes.Count(p[:n], l.comma)
		return n, err
	}
	return 0, io.EOF
}

func (t table) next(r *csv.Reader) (tableRow, error) {
	cells, err := r.Read()
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return tableRow{line: t.above + bad.StartLine, fault: bad.Err.Error()}, nil
	} else if err != nil {
		return tableRow{}, err
	}
	line, _ := r.FieldPos(0)
	return tableRow{line: t.above + line, cells: cells}, nil
}

// decode reads each row as the JSON object that has its cells as strings.
func (t table) decode(d *decoder, keys []string, rows []tableRow) {
	filled := func(cell string) bool { return strings.TrimSpace(cell) != "" }
	width := len(t.header)
	for width > 1 && !filled(t.header[width-1]) {
		width--
	}
	isHeader := func(cell, name string) bool { return strings.TrimLeft(cell, " \ufeff") == name }
	for _, row := range rows {
		d.origin.Line = row.line
		switch n := len(row.cells); {
		case row.fault != "":
			d.malformed("invalid CSV", row.fault)
		case !slices.ContainsFunc(row.cells, filled) || slices.EqualFunc(row.cells, t.header, isHeader):
		case n < width || n > len(keys) && slices.ContainsFunc(row.cells[len(keys):], filled):
			d.malformed("invalid CSV", fmt.Sprintf("the row has %d cells and the header %d", n, width))
		default:
			d.row = append(d.row[:0], '{')
			for i, cell := range row.cells[:min(n, len(keys))] {
				d.row = append(appendQuoted(d.row, keys[i]), ':')
				if cell == "" || cell == `\N` || cell == "NULL" {
					d.row = append(d.row, "null,"...)
				} else {
					d.row = append(appendQuoted(d.row, cell), ',')
				}
			}
			d.row[len(d.row)-1] = '}'
			d.decode(jsonstream.Item{Raw: string(d.row), Line: row.line})
		}
	}
}

// appendQuoted appends s as a JSON string. Unlike encoding/json it keeps bytes
// that are not UTF-8, for the parser to report.
func appendQuoted(dst []byte, s string) []byte {
	const hex = "0123456789abcdef"
	dst = append(dst, '"')
	start := 0
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"' || c == '\\':
			dst, start = append(append(dst, s[start:i]...), '\\', c), i+1
		case c < ' ':
			dst, start = append(append(dst, s[start:i]...), '\\', 'u', '0', '0', hex[c>>4], hex[c&0xF]), i+1
		}
	}
	return append(append(dst, s[start:]...), '"')
}

// returnsToNewlines reads text whose lines end in a carriage return alone.
type returnsToNewlines struct{ io.Reader }

func (r returnsToNewlines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	return n, err
}
