package assembly

import (
	"strings"

	"github.com/wayaudit/wayaudit/checks"
)

var unfencedMemory = checks.Stream[*Context, *Totals]{
	Check: checks.Check{
		ID:          "unfenced-memory",
		Clause:      "Way:P1 MAQS:E6 §2.4",
		Title:       "A prompt holds retrieved memory that is not marked as data",
		Demands:     "All retrieved content is inside <retrieved_context> with a type, so that the model takes it as data.",
		Needs:       needsContexts + ", with the text of their blocks",
		Limits:      "Trusts the recording on which blocks are memory. A fence shows intent, not that the model obeys it.",
		Remedy:      `Wrap memories in <retrieved_context type="…">, and escape that tag inside them.`,
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, c *Context) {
		var f fence
		var inside []block // the memories in the fence that is open
		for _, b := range c.blocks {
			text, memory := b.Get("text"), b.Get("source").Str() == "memory"
			closed := f.closed
			bare, untyped := f.read(text.Str())
			if f.closed > closed {
				inside = inside[:0]
			}
			switch {
			case !memory:
				continue
			case !text.Exists():
				p.Lacks("needs the text of each memory block")
				continue
			case bare && f.closed > closed:
				c.reportf(p, checks.Failed, b, "breaks out", "is memory, and part of it stands outside the fence that it closes")
			case bare:
				c.reportf(p, checks.Failed, b, "no fence", "is memory, and is not between <retrieved_context> tags")
			case untyped:
				c.reportf(p, checks.Failed, b, "no type", "is memory, and its fence has no type")
			case f.open:
				inside = append(inside, b)
			}
			p.Examined(1)
		}
		if f.open && len(inside) > 0 {
			c.reportf(p, checks.Failed, inside[0], "not closed", "is memory, and its fence is never closed")
		}
	},
}

// fence follows the tags through the blocks of a context. Fences do not nest:
// the first closing tag ends one, as it would for the model.
type fence struct {
	open, typed bool
	// closed counts the closing tags so far.
	closed int
}

const (
	openingTag = "<retrieved_context"
	closingTag = "</retrieved_context>"
)

// read reports whether any of the text stands outside a fence, or inside one that has no type.
func (f *fence) read(text string) (bare, untyped bool) {
	for found := true; found; {
		var before string
		if f.open {
			before, text, found = strings.Cut(text, closingTag)
			// An instruction may mention the bare tag before the real fence opens.
			if _, tag, again := strings.Cut(before, openingTag); again && !f.typed {
				f.typed = hasType(tag[:strings.IndexByte(tag+">", '>')])
			}
			untyped = untyped || !f.typed && strings.TrimSpace(before) != ""
			if found {
				f.open = false
				f.closed++
			}
			continue
		}
		before, text, found = strings.Cut(text, openingTag)
		bare = bare || strings.TrimSpace(before) != ""
		if !found {
			break
		}
		var attributes string
		attributes, text, f.open = strings.Cut(text, ">")
		f.open = f.open && (attributes == "" || attributes[0] <= ' ') && !strings.HasSuffix(attributes, "/")
		f.typed, bare = hasType(attributes), bare || !f.open
	}
	return bare, untyped
}

func hasType(attributes string) bool {
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ReplaceAll(attributes, " =", "="), "= ", "=")) {
		if name, value, _ := strings.Cut(word, "="); (name == "type" || strings.HasSuffix(name, "_type")) && strings.Trim(value, `"'`) != "" {
			return true
		}
	}
	return false
}
