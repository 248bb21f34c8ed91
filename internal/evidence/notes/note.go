package notes

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// Note is one file.
type Note struct {
	// Name is its name within its folder, and Path how reports spell it.
	Name, Path string
	Role       Role
	// Text is the whole file, and Body what follows the front matter, from line BodyLine on.
	Text, Body string
	BodyLine   int
	// Front is the front matter: an object, a string where it is not valid YAML, or missing.
	Front jsontree.Value
	// Entries divide up the whole body.
	Entries []Entry
	// Links holds an index's links to other notes, and the imports of a file that may have them.
	Links []Link
	// Mentions holds the notes that it names in double brackets, which need not exist yet.
	Mentions []string
	// Tear is set if the file ends in the middle of something, or is not all text.
	Tear Tear
}

// Entry is a list item, a paragraph or another block at the top level of a note.
type Entry struct {
	Line int
	Kind EntryKind
	Text string
}

// EntryKind tells what a person wrote as a statement from what frames it.
type EntryKind int

// The kinds.
const (
	Prose EntryKind = iota
	Heading
	Code
	Comment
)

// Tear is the place at which a file is not whole.
type Tear struct {
	Line int
	Kind TearKind
}

// TearKind is empty for a file that is whole.
type TearKind string

// The kinds.
const (
	NotText   TearKind = "not UTF-8"
	ZeroBytes TearKind = "zero bytes"
	OpenFront TearKind = "front matter"
	OpenFence TearKind = "code block"
	OpenLink  TearKind = "link"
)

// Inline syntax matters only where links and imports are sought, and is the slow part.
var (
	blockParser = sync.OnceValue(func() parser.Parser { return newParser() })
	linkParser  = sync.OnceValue(func() parser.Parser {
		return newParser(util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(parser.NewLinkParser(), 200))
	})
)

func newParser(inline ...util.PrioritizedValue) parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...), parser.WithInlineParsers(inline...))
}

// Parse reads a note. It is safe to call from any goroutine.
func Parse(name string, role Role, whole string) *Note {
	n := &Note{Name: name, Role: role, Text: strings.ReplaceAll(strings.ReplaceAll(whole, "\r\n", "\n"), "\r", "\n"), BodyLine: 1}
	n.findBadBytes()
	n.Text = strings.ToValidUTF8(n.Text, "\uFFFD")
	n.Body = n.Text
	if role == Sections {
		n.splitSections()
		return n
	}
	n.readFront()
	reader := blockParser()
	if role == Index || role == Importing || role == Topic && strings.Contains(n.Body, ".md") {
		reader = linkParser()
	}
	document := reader.Parse(text.NewReader([]byte(n.Body)))
	n.splitBlocks(document)
	n.findLinks(document)
	return n
}

func (n *Note) findBadBytes() {
	at, kind := strings.IndexByte(n.Text, 0), ZeroBytes
	if at < 0 && !utf8.ValidString(n.Text) {
		at, kind = strings.Index(strings.ToValidUTF8(n.Text, "\x00"), "\x00"), NotText
	}
	if at >= 0 {
		n.tear(1+strings.Count(n.Text[:at], "\n"), kind)
	}
}

// tear keeps the first sign of damage.
func (n *Note) tear(line int, kind TearKind) {
	if n.Tear.Kind == "" {
		n.Tear = Tear{line, kind}
	}
}

func (n *Note) splitSections() {
	line := 1
	for section := range strings.SplitSeq(n.Body, "\n§\n") {
		if entry := strings.TrimSpace(section); entry != "" {
			blank, _, _ := strings.Cut(section, entry)
			n.Entries = append(n.Entries, Entry{line + strings.Count(blank, "\n"), Prose, entry})
		}
		line += strings.Count(section, "\n") + 2
	}
}

// splitBlocks cuts the body at the line on which each block starts, so that
// every byte of it is in some entry, whatever the parser made of it.
func (n *Note) splitBlocks(document ast.Node) {
	var last ast.Node
	start, line := 0, n.BodyLine
	cut := func(next ast.Node, end int) {
		if end = max(end, start); last != nil {
			n.addEntry(last, line, n.Body[start:end], next == nil)
		} else {
			end = strings.LastIndexByte(n.Body[:len(n.Body)-len(strings.TrimLeft(n.Body, " \t\n"))], '\n') + 1
		}
		last, start, line = next, end, line+strings.Count(n.Body[start:end], "\n")
	}
	lineOf := func(block ast.Node) int {
		return strings.LastIndexByte(n.Body[:min(max(block.Pos(), 0), len(n.Body))], '\n') + 1
	}
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() != ast.KindList {
			cut(block, lineOf(block))
			continue
		}
		for item := block.FirstChild(); item != nil; item = item.NextSibling() {
			cut(item, lineOf(item))
		}
	}
	cut(nil, len(n.Body))
}

func (n *Note) addEntry(block ast.Node, line int, source string, isLast bool) {
	entry := Entry{line, Prose, strings.TrimSpace(source)}
	switch block.Kind() {
	case ast.KindListItem:
		entry.Text = strings.TrimLeft(entry.Text, "0123456789")
		entry.Text = strings.TrimSpace(entry.Text[min(1, len(entry.Text)):])
	case ast.KindHeading, ast.KindThematicBreak:
		entry.Kind = Heading
	case ast.KindCodeBlock:
		entry.Kind = Code
	case ast.KindFencedCodeBlock:
		entry.Kind = Code
		// People leave code blocks open in instructions all the time, so only a note that also stops within a line counts.
		_, inside, _ := strings.Cut(entry.Text, "\n")
		if isLast && !n.Role.Instructs() && !strings.HasSuffix(source, "\n") && !strings.HasSuffix(inside, "```") && !strings.HasSuffix(inside, "~~~") {
			n.tear(line, OpenFence)
		}
	case ast.KindHTMLBlock:
		if strings.HasPrefix(entry.Text, "<!--") && strings.HasSuffix(entry.Text, "-->") {
			entry.Kind = Comment
		}
	}
	// An index that stops within a link, with no end of line, was cut short.
	if isLast && n.Role == Index && strings.HasPrefix(entry.Text, "[") && !strings.HasSuffix(source, "\n") &&
		(!strings.Contains(entry.Text, "]") || strings.Contains(entry.Text, "](") && !strings.Contains(entry.Text, ")")) {
		n.tear(line, OpenLink)
	}
	if entry.Text != "" {
		n.Entries = append(n.Entries, entry)
	}
}
