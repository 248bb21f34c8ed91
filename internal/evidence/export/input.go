package export

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/sqlitecopy"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// input is one file on its way through the pass.
type input struct {
	Reader
	source, path string
	emit         func(batch) error
	// format is set once the file is recognised.
	format *Format

	// reading says what was read of a database.
	reading string
	// leftOut lists the files of a folder of notes that are no memory.
	leftOut []string

	// The rest is kept by the merges. count is the number of records and tombstones.
	count   int
	listing listing
}

func (in *input) read(ctx context.Context, source evidence.Source, file evidence.File) error {
	return file.ReadText(func(text io.Reader) (evidence.Content, error) {
		err := in.readText(text, 0)
		if errors.Is(err, errDatabase) {
			err = in.readDatabase(ctx, source, file)
		}
		if err != nil || in.format == nil {
			return evidence.Content{Format: "empty", Records: &in.count}, err
		}
		return evidence.Content{Format: in.format.Name, Records: &in.count}, in.emit(batch{in: in, layout: &layout{format: in.format}})
	})
}

var errDatabase = errors.New("a SQLite database")

// readText recognises text and sends its items on. line is where the text
// stands if it was encoded as a string, and otherwise zero.
func (in *input) readText(text io.Reader, line int) error {
	splitter := jsonstream.New(text)
	head := splitter.Head()
	if err := splitter.Err(); err != nil {
		return err
	}
	start := bytes.TrimSpace(head)
	switch {
	case bytes.HasPrefix(head, []byte(sqlitecopy.Magic)):
		return errDatabase
	case isEmpty(head):
		return splitter.Split(nil, func(jsonstream.Item) error { return nil })
	case line == 0 && (bytes.HasPrefix(start, []byte(`"{`)) || bytes.HasPrefix(start, []byte(`"[`))):
		return splitter.Split(nil, in.readEncoded)
	}
	samples := splitter.Samples()
	l, err := in.recognise(samples)
	// The keys that tell the format may follow a long text.
	for errors.Is(err, errUnknown) && len(samples) == 1 && splitter.Widen() {
		head, samples = splitter.Head(), splitter.Samples()
		l, err = in.recognise(samples)
	}
	if errors.Is(err, errUnknown) {
		rest := splitter.Rest()
		// Excel for Mac ends a row with a lone return, and may still have newlines within cells.
		if end := bytes.IndexAny(head, "\r\n"); end >= 0 && head[end] == '\r' && !bytes.HasPrefix(head[end:], []byte("\r\n")) {
			head, rest = bytes.ReplaceAll(head, []byte("\r"), []byte("\n")), returnsToNewlines{rest}
		}
		if table, ok := in.mapping.findTable(head); ok {
			keys, err := in.mapping.keys(table)
			if err != nil {
				return err
			}
			return in.readTable(table, in.mapped, keys, rest)
		}
		if table, format := knownTable(head); format != nil {
			return in.readTable(table, format, table.Names(), rest)
		}
		err = in.explain(head, samples)
	}
	if err != nil {
		return err
	}
	l.format = in.overlaid(l.format)
	in.format, l.line, l.copyText = l.format, line, l.format != Way && hasCopyText(head)
	if l.format == chroma {
		return in.readColumns(splitter, l)
	}
	batcher := in.batcher(l)
	if err := splitter.Split(l.lists, batcher.Add); err != nil {
		return err
	}
	return batcher.Flush()
}

// readEncoded reads a document that was encoded twice, as some Letta files are.
func (in *input) readEncoded(item jsonstream.Item) error {
	v, fault := item.Parse(new(jsontree.Parser))
	if fault != nil {
		return fault
	}
	if !isString(v) {
		return in.readText(strings.NewReader(item.Raw), item.Line)
	}
	return in.readText(strings.NewReader(v.Str()), item.Line)
}

// batcher returns what gathers JSON items and sends them on.
func (in *input) batcher(l layout) *jsonstream.Batcher {
	return &jsonstream.Batcher{Emit: func(items []jsonstream.Item) error {
		return in.emit(batch{in, &l, func(d *decoder) {
			for _, item := range items {
				d.decode(item)
			}
		}})
	}}
}

// malformed reports damage that was found while the file was being cut into items.
func (in *input) malformed(line int, problem, detail string) error {
	return in.emit(batch{in, &layout{format: in.format}, func(d *decoder) {
		d.origin.Line = line
		d.malformed(problem, detail)
	}})
}

// isEmpty reports whether a file is blank or an empty array, and so of no format.
func isEmpty(head []byte) bool {
	const short = 4096
	if len(head) > short {
		return false
	}
	head = bytes.Join(bytes.Fields(head), nil)
	return len(head) == 0 || string(head) == "[]"
}
