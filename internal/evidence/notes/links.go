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

func (n *Note) findMentions() {
	if n.Role != Index && n.Role != Topic {
		return
	}
	for _, after := range strings.Split(n.Body, "[[")[1:] {
		if name, _, closed := strings.Cut(after, "]]"); closed {
			if name, _, _ = strings.Cut(name, "|"); !IsMarkdown(name) {
				name += ".md"
			}
			n.Mentions = append(n.Mentions, path.Join(path.Dir(n.Name), name))
		}
	}
}

// mayLink reports whether the note may have a link or an import that counts.
func (n *Note) mayLink() bool {
	return (n.Role == Index || n.Role == Topic) && strings.Contains(n.Body, "](") || n.Role == Importing && strings.Contains(n.Body, "@")
}

// findLinks searches a document that was parsed from body.
func (n *Note) findLinks(document ast.Node, body string) {
	lines := lineCounter{text: body}
	add := func(at int, target string) {
		// A file above the folder, or in a home directory, is out of sight.
		if name := path.Join(path.Dir(n.Name), target); fs.ValidPath(name) && !strings.ContainsAny(target[:1], "/~") {
			n.Links = append(n.Links, Link{n.BodyLine + lines.at(at), name})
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
				if target, ok := importAt(body, at); ok {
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
	return word, !strings.ContainsAny(word, "*<{$\\") && (strings.HasPrefix(word, "./") || slices.Contains(documents, strings.ToLower(path.Ext(word))))
}
