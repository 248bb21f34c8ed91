package notes

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// block is the start of a list item, or of another block at the top level of a note.
type block struct {
	// line counts from 0, within the body.
	line int
	kind ast.NodeKind
}

// Inline syntax matters only where links and imports are sought, and is the slow part.
var (
	blockParser = sync.OnceValue(func() parser.Parser { return newParser() })
	linkParser  = sync.OnceValue(func() parser.Parser {
		return newParser(util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewRawHTMLParser(), 300))
	})
)

func newParser(inline ...util.PrioritizedValue) parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...), parser.WithInlineParsers(inline...))
}

func parse(p parser.Parser, body string) ast.Node { return p.Parse(text.NewReader([]byte(body))) }

// withPlainSpaces replaces no-break spaces. Editors and web pages put them where a space was
// meant, and an agent takes them for one, but to Markdown they are letters.
func withPlainSpaces(body string) string {
	for _, space := range []string{"\u00a0", "\u2007", "\u202f"} {
		body = strings.ReplaceAll(body, space, " ")
	}
	return body
}

// blocksOf lists the blocks of a parsed body.
func blocksOf(document ast.Node, body string) (blocks []block) {
	lines := lineCounter{text: body}
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() != ast.KindList {
			blocks = append(blocks, block{lines.at(node.Pos()), node.Kind()})
			continue
		}
		for item := node.FirstChild(); item != nil; item = item.NextSibling() {
			blocks = append(blocks, block{lines.at(item.Pos()), item.Kind()})
		}
	}
	return blocks
}

// lineCounter gives the lines, from 0, of rising offsets in a text.
type lineCounter struct {
	text         string
	offset, line int
}

func (c *lineCounter) at(offset int) int {
	offset = min(max(offset, c.offset), len(c.text))
	c.offset, c.line = offset, c.line+strings.Count(c.text[c.offset:offset], "\n")
	return c.line
}
