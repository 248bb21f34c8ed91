// Package csvtable reads CSV as databases and spreadsheets write it: with any of
// the usual separators, under a title, and with headers in any case.
package csvtable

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

// Table is the shape of a CSV file.
type Table struct {
	Comma rune
	// Spaced is set if a space follows each separator.
	Spaced bool
	// Above counts the lines before the header, such as a title.
	Above  int
	Header []string
}

// Candidates returns each way in which one of the first lines could be a header.
func Candidates(head []byte) (tables []Table) {
	const maxLines, maxLength = 20, 64 << 10
	above := 0
	for line := range bytes.Lines(head) {
		line = line[:min(len(line), maxLength)]
		for _, comma := range ",;\t|" {
			r := csv.NewReader(bytes.NewReader(line))
			r.Comma, r.TrimLeadingSpace = comma, comma != '\t'
			if cells, err := r.Read(); err == nil && !strings.ContainsAny(cells[0], "{[\x00") {
				spaced := comma != '\t' && bytes.Count(line, []byte{byte(comma), ' '}) >= max(len(cells)-1, 1)
				tables = append(tables, Table{comma, spaced, above, cells})
			}
		}
		if above++; above == maxLines {
			break
		}
	}
	return tables
}

var withoutSpacing = strings.NewReplacer(" ", "", "_", "", "-", "", "\u00a0", "")

// Column returns the index of a column, or -1. A spreadsheet's user may have changed its name's case and spacing.
func (t Table) Column(name string) int {
	if i := slices.Index(t.Header, name); i >= 0 {
		return i
	}
	name = withoutSpacing.Replace(name)
	return slices.IndexFunc(t.Header, func(cell string) bool { return strings.EqualFold(withoutSpacing.Replace(cell), name) })
}

// Has reports whether the table has all of the columns.
func (t Table) Has(names ...string) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return t.Column(name) < 0 })
}

// Names returns the name of each column, as a database spells it.
func (t Table) Names() []string {
	names := make([]string, len(t.Header))
	for i, cell := range t.Header {
		names[i] = strings.Join(strings.Fields(strings.ToLower(cell)), "_")
	}
	return names
}

// IsNull reports whether a cell is one of the ways in which a dump writes null.
func IsNull(cell string) bool { return cell == "" || cell == `\N` || cell == "NULL" }

// Invalid is the problem of a row that has a fault.
const Invalid = "invalid CSV"

// Row is one row, or the reason why it cannot be read.
type Row struct {
	Line int
	// Cells has no more than the header has.
	Cells []string
	Fault string
}

// Read delivers the rows of text, which starts where the file does. It leaves out blank
// rows, and the header wherever it stands, as it does in files that were joined.
func (t Table) Read(text io.Reader, yield func(Row) error) error {
	limit := &rowLimit{r: text, comma: []byte(string(t.Comma))}
	buffered := bufio.NewReaderSize(limit, 64<<10)
	for range t.Above {
		if _, err := buffered.ReadBytes('\n'); err != nil {
			return err
		}
	}
	r := csv.NewReader(buffered)
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = t.Comma, -1, t.Comma == '\t', t.Spaced
	for {
		limit.size, limit.commas = 0, 0
		row, err := t.next(r)
		switch {
		case limit.err != nil:
			return fmt.Errorf("line %d: %w; look for a quote that is never closed", row.Line, limit.err)
		case errors.Is(err, io.EOF):
			return nil
		case err == nil && (row.Cells != nil || row.Fault != ""):
			err = yield(row)
		}
		if err != nil {
			return err
		}
	}
}

// next returns neither cells nor a fault for a row that is left out.
func (t Table) next(r *csv.Reader) (Row, error) {
	cells, err := r.Read()
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return Row{Line: t.Above + bad.StartLine, Fault: bad.Err.Error()}, nil
	} else if err != nil {
		return Row{}, err
	}
	line, _ := r.FieldPos(0)
	row, n, width := Row{Line: t.Above + line}, len(cells), len(t.Header)
	for width > 1 && !isFilled(t.Header[width-1]) {
		width--
	}
	isName := func(cell, name string) bool { return strings.TrimLeft(cell, " \ufeff") == name }
	switch {
	case !slices.ContainsFunc(cells, isFilled) || slices.EqualFunc(cells, t.Header, isName):
	case n < width || n > len(t.Header) && slices.ContainsFunc(cells[len(t.Header):], isFilled):
		row.Fault = fmt.Sprintf("the row has %d cells and the header %d", n, width)
	default:
		row.Cells = cells[:min(n, len(t.Header))]
	}
	return row, nil
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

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
		l.err = fmt.Errorf("one row is larger than the limit of %d MiB", jsonstream.MaxItem>>20)
	case l.commas > maxCommas:
		l.err = fmt.Errorf("one row has more than the limit of %d separators", maxCommas)
	default:
		n, err := l.r.Read(p)
		l.size, l.commas = l.size+n, l.commas+bytes.Count(p[:n], l.comma)
		return n, err
	}
	return 0, io.EOF
}
