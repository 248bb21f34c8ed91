package telemetry

import (
	"bufio"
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

// table is the shape of a CSV file of MemoryOps' audit rows.
type table struct {
	comma rune
	// above counts the lines before the header, such as a title.
	above int
	// spaced is set if a space follows each separator.
	spaced bool
}

// findAuditTable returns the table whose header is among the first lines, or nil.
func findAuditTable(head []byte) *table {
	const maxLines, maxLength = 20, 4096
	above := 0
	for line := range bytes.Lines(head) {
		for _, comma := range ",;\t|" {
			t := &table{comma, above, comma != '\t' && bytes.Contains(line, []byte{byte(comma), ' '})}
			header, _ := readHeader(t.reader(bytes.NewReader(line[:min(len(line), maxLength)])))
			// psql draws its tables with bars too, and pads their cells.
			if !bytes.Contains(line, []byte(" | ")) && !slices.ContainsFunc(auditColumns, func(name string) bool { return !slices.Contains(header, name) }) {
				return t
			}
		}
		if above++; above == maxLines {
			break
		}
	}
	return nil
}

func (t *table) reader(text io.Reader) *csv.Reader {
	r := csv.NewReader(text)
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = t.comma, -1, t.comma == '\t', t.spaced
	return r
}

// readHeader returns the names of the columns as the database spells them.
func readHeader(r *csv.Reader) ([]string, error) {
	header, err := r.Read()
	for i, name := range header {
		header[i] = strings.Join(strings.Fields(strings.ToLower(name)), "_")
	}
	return header, err
}

// split delivers the lines above the header as they are, and each row as the JSON object that PostgreSQL makes of it.
func (t *table) split(text io.Reader, yield func(jsonstream.Item) error) error {
	limit := &io.LimitedReader{R: text, N: jsonstream.MaxItem}
	buffered := bufio.NewReader(limit)
	var title []byte
	for range t.above {
		line, err := buffered.ReadBytes('\n')
		if title = append(title, line...); err != nil {
			return err
		}
	}
	if err := splitLines(bytes.NewReader(title), yield); err != nil {
		return err
	}
	r := t.reader(buffered)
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
			err = yield(jsonstream.Damaged(t.above+bad.StartLine, invalidCSV, bad.Err.Error()))
		case fault != nil:
			return fault
		case strings.TrimSpace(strings.Join(cells, "")) != "" && !slices.EqualFunc(cells, header, strings.EqualFold):
			line, _ := r.FieldPos(0)
			err = yield(auditItem(header, cells, t.above+line))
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
