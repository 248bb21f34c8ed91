package telemetry

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// auditSeparator returns the separator of a CSV file whose header is that of
// MemoryOps' audit table, and zero for any other text.
func auditSeparator(head []byte) rune {
	line, _, _ := bytes.Cut(head, []byte("\n"))
	for _, comma := range ",;\t|" {
		header, _ := readHeader(newTable(bytes.NewReader(line), comma))
		if !slices.ContainsFunc(auditColumns, func(name string) bool { return !slices.Contains(header, name) }) {
			return comma
		}
	}
	return 0
}

func newTable(text io.Reader, comma rune) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.LazyQuotes = comma, -1, comma == '\t'
	return r
}

func readHeader(r *csv.Reader) ([]string, error) {
	header, err := r.Read()
	for i, name := range header {
		header[i] = strings.ToLower(name)
	}
	return header, err
}

// splitTable delivers each row of the audit table as the JSON object that PostgreSQL makes of it.
func splitTable(text io.Reader, comma rune, yield func(jsonstream.Item) error) error {
	limit := &io.LimitedReader{R: text, N: jsonstream.MaxItem}
	r := newTable(limit, comma)
	header, err := readHeader(r)
	for err == nil {
		limit.N = jsonstream.MaxItem
		cells, fault := r.Read()
		bad, isBad := errors.AsType[*csv.ParseError](fault)
		switch {
		case limit.N == 0:
			return fmt.Errorf("one row is larger than the limit of %d MiB; look for a quote that is never closed", jsonstream.MaxItem>>20)
		case errors.Is(fault, io.EOF):
			return nil
		case isBad:
			err = yield(jsonstream.Damaged(bad.StartLine, invalidCSV, bad.Err.Error()))
		case fault != nil:
			return fault
		case strings.Join(cells, "") != "" && !slices.EqualFunc(cells, header, strings.EqualFold):
			line, _ := r.FieldPos(0)
			err = yield(auditItem(header, cells, line))
		}
	}
	return err
}

const invalidCSV = "invalid CSV"

func auditItem(header, cells []string, line int) jsonstream.Item {
	if len(cells) != len(header) {
		return jsonstream.Damaged(line, invalidCSV, fmt.Sprintf("the row has %d cells and the header %d", len(cells), len(header)))
	}
	var python signing.Python
	row := []byte{'{'}
	for i, cell := range cells {
		row = append(python.AppendString(row, header[i]), ':')
		switch {
		case header[i] != "reason" && (cell == "" || cell == `\N` || cell == "NULL"): // a reason is never null
			row = append(row, "null"...)
		case header[i] == "metadata" && json.Valid([]byte(cell)):
			row = append(row, cell...)
		default:
			row = python.AppendString(row, cell)
		}
		row = append(row, ',')
	}
	row[len(row)-1] = '}'
	return jsonstream.Item{Raw: string(row), Line: line}
}
