package notes

import (
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"
)

// Link is a reference to another file of the same folder.
type Link struct {
	Line int
	// Target is that file's name within the folder.
	Target string
}

// Reaches reports whether a link leads to a file.
func (f *Folder) Reaches(from *Note, link Link) bool {
	return slices.ContainsFunc(Spellings(link.Target), f.Has) || slices.ContainsFunc(Spellings(f.withoutOwnName(from, link)), f.Has)
}

// MayLeave reports whether a link could mean a file of the project, and not one of the folder.
func (f *Folder) MayLeave(from *Note, link Link) bool {
	target := f.withoutOwnName(from, link)
	return !f.Has(path.Dir(target)) || IsReadMe(target)
}

// withoutOwnName returns a link's target. An agent may start one in an index with the name of that index's own folder.
func (f *Folder) withoutOwnName(from *Note, link Link) string {
	dir := path.Dir(from.Name)
	if name, doubled := strings.CutPrefix(link.Target, path.Join(dir, path.Base(path.Join(f.top, dir)))+"/"); doubled && from.Role == Index {
		return path.Join(dir, name)
	}
	return link.Target
}

// Spellings lists the names that a link's target may have on disk: macOS writes accents apart, and a note's no-break spaces are read as spaces.
func Spellings(target string) []string {
	return slices.Compact([]string{target, norm.NFC.String(target), norm.NFD.String(target), strings.ReplaceAll(target, " ", "\u00A0")})
}

func (n *Note) findMentions() {
	if n.Role != Index && n.Role != Topic {
		return
	}
	for _, after := range strings.Split(n.Body, "[[")[1:] {
		if name, _, closed := strings.Cut(after, "]]"); closed {
			n.Mentions = append(n.Mentions, path.Join(path.Dir(n.Name), mentioned(name)))
		}
	}
}

// mentioned returns the file that [[name#heading|label]] stands for.
func mentioned(name string) string {
	if end := strings.IndexAny(name, "#|"); end >= 0 {
		name = name[:end]
	}
	if !IsMarkdown(name) {
		name += ".md"
	}
	return name
}

// listing matches tea.md, `tea.md`, **tea.md**, [[tea]] and [Tea](green tea.md).
var listing = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("^[*`]*" + `(?:([\pL\pN_./-]+\.md)\b|\[\[([^]]+)]]|\[[^]]*]\(([^)<:]* [^)]*\.md)\))`)
})

func (n *Note) findListed() {
	if n.Role != Index {
		return
	}
	for _, entry := range n.Entries {
		if entry.Kind != Prose || n.linksOn(entry.Line) {
			continue
		}
		if m := listing().FindStringSubmatch(entry.Text); m != nil {
			n.Listed = n.appendLink(n.Listed, entry.Line, mentioned(m[1]+m[2]+m[3]))
		}
	}
}

func (n *Note) linksOn(line int) bool {
	_, found := slices.BinarySearchFunc(n.Links, line, func(link Link, line int) int { return link.Line - line })
	return found
}

// appendLink leaves out a file above the folder or in a home directory, which is out of sight.
func (n *Note) appendLink(links []Link, line int, target string) []Link {
	if name := path.Join(path.Dir(n.Name), target); fs.ValidPath(name) && !strings.ContainsAny(target[:1], "/~") {
		return append(links, Link{line, name})
	}
	return links
}

// mayLink reports whether the note may have a link or an import that counts.
func (n *Note) mayLink() bool {
	return (n.Role == Index || n.Role == Topic) && strings.Contains(n.Body, "](") || n.Role == Importing && strings.Contains(n.Body, "@")
}

// findLinks searches a document that was parsed from body.
func (n *Note) findLinks(document ast.Node, body string) {
	lines := lineCounter{text: body}
	add := func(at int, target string) { n.Links = n.appendLink(n.Links, n.BodyLine+lines.at(at), target) }
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // which returns no error
		switch node := node.(type) {
		case *ast.CodeSpan:
			return ast.WalkSkipChildren, nil
		case *ast.Link:
			if target, ok := noteAt(node.Destination); ok && entering && n.Role != Importing {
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
func noteAt(destination []byte) (string, bool) {
	// As in a browser, escapes and entities are resolved, and a backslash divides folders.
	address, err := url.Parse(string(util.URLEscape(destination, true)))
	if err != nil || address.Scheme != "" || address.Host != "" {
		return "", false
	}
	return strings.ReplaceAll(address.Path, `\`, "/"), IsMarkdown(address.Path)
}

// importAt returns the file that a word imports. A word such as @alice, @types/node or @pytest.mark.slow names none.
func importAt(body string, at int) (string, bool) {
	if body[at] != '@' || at > 0 && !strings.ContainsAny(body[at-1:at], " \t\n*") {
		return "", false
	}
	word := body[at+1:]
	if end := strings.IndexAny(word, " \t\n#"); end >= 0 {
		word = word[:end]
	}
	if word = strings.TrimRight(word, ".,;:!?)"); IsMarkdown(strings.TrimRight(word, "*")) { // the end of bold text
		word = strings.TrimRight(word, "*")
	}
	documents := []string{".md", ".mdc", ".mdx", ".txt", ".json", ".yaml", ".yml", ".toml"}
	return word, !strings.ContainsAny(word, "*<{$\\") && (strings.HasPrefix(word, "./") || slices.Contains(documents, strings.ToLower(path.Ext(word))))
}
