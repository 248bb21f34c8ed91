package notes

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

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
	// FullFront is for the detectors: it has all that is written there, comments too.
	FullFront jsontree.Value
	// Entries divide up the whole body.
	Entries []Entry
	// Links holds an index's links to other notes, and the imports of a file that may have them.
	Links []Link
	// Listed holds the notes that entries of an index start with, in a form that is no link to Markdown.
	Listed []Link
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

// Parse reads a note. It is safe to call from any goroutine.
func Parse(name string, role Role, whole string) *Note {
	n := &Note{Name: name, Role: role, Text: strings.ReplaceAll(strings.ReplaceAll(whole, "\r\n", "\n"), "\r", "\n"), BodyLine: 1}
	n.mendBadBytes()
	n.Body = n.Text
	if role == Sections {
		n.splitSections()
		return n
	}
	n.readFront()
	n.findMentions()
	body := withPlainSpaces(n.Body)
	if n.mayLink() {
		document := parse(linkParser(), body)
		n.split(blocksOf(document, body))
		n.findLinks(document, body)
	} else if blocks, ok := plainBlocks(body); ok {
		n.split(blocks)
	} else {
		n.split(blocksOf(parse(blockParser(), body), body))
	}
	n.findListed()
	return n
}

// mendBadBytes notes the first place that is not text, and makes the text valid UTF-8.
func (n *Note) mendBadBytes() {
	if at := strings.IndexByte(n.Text, 0); at >= 0 {
		n.tear(1+strings.Count(n.Text[:at], "\n"), ZeroBytes)
	}
	if !utf8.ValidString(n.Text) {
		valid, _, _ := strings.Cut(strings.ToValidUTF8(n.Text, "\x00"), "\x00")
		n.tear(1+strings.Count(valid, "\n"), NotText)
		n.Text = strings.ToValidUTF8(n.Text, "\uFFFD")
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

// split cuts the body at the line on which each block starts, so that
// every byte of it is in some entry, whatever the parser made of it.
func (n *Note) split(blocks []block) {
	n.Entries = make([]Entry, 0, len(blocks))
	start := strings.LastIndexByte(n.Body[:len(n.Body)-len(strings.TrimLeftFunc(n.Body, unicode.IsSpace))], '\n') + 1
	line := strings.Count(n.Body[:start], "\n")
	for i, b := range blocks {
		first, end, isLast := line, start, i+1 == len(blocks)
		for ; end < len(n.Body) && (isLast || line < blocks[i+1].line); line++ {
			text, _, _ := strings.Cut(n.Body[end:], "\n")
			end = min(end+len(text)+1, len(n.Body))
		}
		n.addEntry(b.kind, n.BodyLine+first, n.Body[start:end], isLast)
		start = end
	}
}

func (n *Note) addEntry(kind ast.NodeKind, line int, source string, isLast bool) {
	entry := Entry{line, Prose, strings.TrimSpace(source)}
	switch kind {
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
