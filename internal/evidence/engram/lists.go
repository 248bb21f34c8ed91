package engram

import (
	"bytes"
	"errors"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Listing is the hash list or the index.
type Listing struct {
	Path    string
	Damage  *Damage
	Entries []*Entry
}

// Entry is what a listing says about one file.
type Entry struct {
	// Name is the file's path from the root.
	Name string
	Line int
	// Hash is set in the hash list, and Fields, under snake_case keys, in the index.
	Hash   string
	Fields Fields
}

// EntryOf reads an entry of the index, as the index or a bundle has it.
func EntryOf(v jsontree.Value, line int) *Entry {
	return &Entry{Name: strings.ReplaceAll(v.Get("file").Str(), `\`, "/"), Line: line, Fields: fieldsOf(v, line)}
}

func parseHashes(text []byte) *Listing {
	l, root, lineOf := parseListing(text)
	for name, hash := range root.Members() {
		l.Entries = append(l.Entries, &Entry{Name: name, Line: lineOf(hash.Offset()), Hash: hash.Str()})
	}
	return l
}

func parseIndex(text []byte) *Listing {
	l, root, lineOf := parseListing(text)
	if l.Damage == nil && root.Get("entries").Kind() != jsontree.Array {
		l.Damage = &Damage{1, "it has no array of entries"}
	}
	for entry := range root.Get("entries").Elements() {
		l.Entries = append(l.Entries, EntryOf(entry, lineOf(entry.Offset())))
	}
	return l
}

// parseListing also returns what gives the line of each of a rising run of offsets.
func parseListing(raw []byte) (*Listing, jsontree.Value, func(offset int) int) {
	text, line, last := strictJSON(raw), 1, 0
	lineOf := func(offset int) int {
		line, last = line+strings.Count(text[last:offset], "\n"), offset
		return line
	}
	l := new(Listing)
	root, err := jsontree.Parse(text)
	if bad, ok := errors.AsType[*jsontree.Error](err); ok {
		l.Damage = &Damage{lineOf(bad.Offset), bad.Error()}
	} else if root.Kind() != jsontree.Object {
		l.Damage = &Damage{1, "it is not a JSON object"}
	}
	return l, root, lineOf
}

// strictJSON blanks out the comments and trailing commas that Engram accepts
// in its .json files. It changes text, and keeps every offset and line.
func strictJSON(text []byte) string {
	comma := -1
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '/' && i+1 < len(text) && (text[i+1] == '/' || text[i+1] == '*'):
			i = blankComment(text, i) - 1
		case c == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			comma = -1
		case c == ',':
			comma = i
		case c > ' ':
			if (c == '}' || c == ']') && comma >= 0 {
				text[comma] = ' '
			}
			comma = -1
		}
	}
	return string(text)
}

// blankComment blanks the comment at start and returns where it ends.
func blankComment(text []byte, start int) int {
	closer := []byte("\n")
	if text[start+1] == '*' {
		closer = []byte("*/")
	}
	end := len(text)
	if at := bytes.Index(text[start+2:], closer); at >= 0 {
		end = start + 2 + at + len(closer)
	}
	for i := start; i < end; i++ {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
	return end
}
