// Package artifact reads the two texts of a P9 experiment.
package artifact

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/yamltree"
)

// maxSize is more than a model reads at once, and what the costliest syntax can bear.
const maxSize = yamltree.MaxSize

// Document is an artifact or a reply.
type Document struct {
	Path string
	// Text is what a reader sees: for JSON, with its escapes undone.
	Text string
	Type string
	// Parsed is set if Type is a syntax that we can parse, and WellFormed if the text then does.
	Parsed, WellFormed bool
}

// Read reads a document of the given type, or of the type that its extension names.
func Read(source evidence.Source, kind string) (Document, error) {
	file := source.File(source.Name)
	kind = strings.ToLower(cmp.Or(kind, strings.TrimPrefix(path.Ext(file.Name), "."), "text"))
	text, err := file.ReadDocument("text")
	if err != nil {
		return Document{}, err
	}
	if len(text) > maxSize {
		return Document{}, file.Wrap(fmt.Errorf("larger than the limit of %d MiB for an artifact or a reply", maxSize>>20))
	}
	d := Document{Path: file.Path, Text: string(text), Type: kind}
	if parse := syntax(kind); parse != nil {
		d.Parsed, d.WellFormed = true, utf8.Valid(text) && parse(text) == nil
	}
	if v, err := jsontree.Parse(d.Text); err == nil {
		var b strings.Builder
		flatten(&b, v)
		d.Text = b.String()
	}
	return d, nil
}

func flatten(b *strings.Builder, v jsontree.Value) {
	b.WriteString(v.Scalar() + " ")
	for key, member := range v.Members() {
		b.WriteString(key + ": ")
		flatten(b, member)
	}
	for element := range v.Elements() {
		flatten(b, element)
	}
}

func syntax(kind string) func([]byte) error {
	switch kind {
	case "text", "txt", "md", "markdown":
		return func([]byte) error { return nil }
	case "json":
		return func(text []byte) error { return json.Unmarshal(text, new(json.RawMessage)) }
	case "yaml", "yml":
		return func(text []byte) error { _, err := yamltree.Parse(text); return err }
	case "xml", "svg":
		return func(text []byte) error {
			decoder := xml.NewDecoder(bytes.NewReader(text))
			decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // already UTF-8
			return untilEOF(func() error { _, err := decoder.Token(); return err })
		}
	case "csv":
		return func(text []byte) error { _, err := csv.NewReader(bytes.NewReader(text)).ReadAll(); return err }
	case "go":
		return func(text []byte) error { _, err := parser.ParseFile(token.NewFileSet(), "", text, 0); return err }
	}
	return nil
}

func untilEOF(next func() error) error {
	for {
		if err := next(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}
