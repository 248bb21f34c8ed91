package notes

import (
	"io/fs"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Link is a reference to another file of the same folder.
type Link struct {
	Line int
	// Target is that file's name within the folder.
	Target string
}

func (n *Note) findLinks(document ast.Node) {
	if n.Role != Index && n.Role != Topic && n.Role != Importing {
		return
	}
	for _, after := range strings.Split(n.Body, "[[")[1:] {
		if name, _, closed := strings.Cut(after, "]]"); closed && n.Role != Importing {
			name, _, _ = strings.Cut(name, "|")
			n.Mentions = append(n.Mentions, path.Join(path.Dir(n.Name), strings.TrimSuffix(name, ".md")+".md"))
		}
	}
	offset, line := 0, n.BodyLine
	add := func(at int, target string) {
		// A file above the folder, or in a home directory, is out of sight.
		name := path.Join(path.Dir(n.Name), target)
		if at = min(max(at, offset), len(n.Body)); fs.ValidPath(name) && !strings.ContainsAny(target[:1], "/~") {
			offset, line = at, line+strings.Count(n.Body[offset:at], "\n")
			n.Links = append(n.Links, Link{line, name})
		}
	}
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // which returns no error
		switch node := node.(type) {
		case *ast.CodeSpan:
			return ast.WalkSkipChildren, nil
		case *ast.Link:
			if target, ok := noteAt(string(node.Destination)); ok && entering && n.Role != Importing {
				add(node.Pos(), target)
			}
		case *ast.Text:
			for at := node.Segment.Start; entering && n.Role == Importing && at < node.Segment.Stop; at++ {
				if target, ok := importAt(n.Body, at); ok {
					add(at, target)
				}
			}
		}
		return ast.WalkContinue, nil
	})
}

// noteAt returns the Markdown file that a link leads to, unless it leads to the web.
func noteAt(destination string) (string, bool) {
	address, err := url.Parse(destination)
	if err != nil || address.Scheme != "" || address.Host != "" {
		return "", false
	}
	return address.Path, IsMarkdown(address.Path)
}

// importAt returns the file that a word imports. A word such as @alice, @types/node or @pytest.mark.slow names none.
func importAt(body string, at int) (string, bool) {
	if body[at] != '@' || at > 0 && !strings.ContainsAny(body[at-1:at], " \t\n") {
		return "", false
	}
	word := body[at+1:]
	if end := strings.IndexAny(word, " \t\n#"); end >= 0 {
		word = word[:end]
	}
	word = strings.TrimRight(word, ".,;:!?)")
	documents := []string{".md", ".mdc", ".mdx", ".txt", ".json", ".yaml", ".yml", ".toml"}
	return word, !strings.ContainsAny(word, "*<{$\\") && (strings.HasPrefix(word, "./") || slices.Contains(documents, path.Ext(word)))
}

// ConflictLine returns the line, counted from 1, on which text has the markers of
// an unfinished merge, or 0. Notes about git quote them in code blocks, which do not count.
func ConflictLine(text string) int {
	if !strings.Contains(text, "<<<<<<<") {
		return 0
	}
	number, start, divided, fenced := 0, 0, false, false
	for line := range strings.Lines(text) {
		switch number++; {
		case start == 0 && (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")):
			fenced = !fenced
		case !fenced && strings.HasPrefix(line, "<<<<<<< "):
			start, divided = number, false
		case start > 0 && strings.TrimSpace(line) == "=======":
			divided = true
		case divided && strings.HasPrefix(line, ">>>>>>> "):
			return start
		}
	}
	return 0
}
