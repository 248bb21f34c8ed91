package wayaudit_test

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/wayaudit/wayaudit/gates"
)

var (
	codeBlock  = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	codeSpan   = regexp.MustCompile("`[^`\n]*`")
	linkTarget = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading    = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInSlug  = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// manual returns the text of each page by its path, without code blocks.
func manual(t *testing.T) map[string]string {
	names, err := doublestar.Glob(os.DirFS("."), "{*.md,{docs,api,adapters,bench}/**/*.md}")
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = codeBlock.ReplaceAllString(string(text), "")
	}
	return pages
}

// links returns the relative links of a page, as paths from the root with their fragments.
func links(page, text string) (targets []string) {
	for _, link := range linkTarget.FindAllStringSubmatch(codeSpan.ReplaceAllString(text, ""), -1) {
		switch target := link[1]; {
		case strings.HasPrefix(target, "#"):
			targets = append(targets, page+target)
		case !strings.Contains(target, "://"):
			targets = append(targets, path.Join(path.Dir(page), target))
		}
	}
	return targets
}

func TestEveryLinkResolves(t *testing.T) {
	pages := manual(t)
	headings := map[string]bool{}
	for page, text := range pages {
		for _, h := range heading.FindAllStringSubmatch(text, -1) {
			headings[page+"#"+strings.ReplaceAll(notInSlug.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-")] = true
		}
	}
	for page, text := range pages {
		for _, link := range links(page, text) {
			file, _, hasFragment := strings.Cut(link, "#")
			if _, err := os.Stat(file); err != nil || hasFragment && !headings[link] {
				t.Errorf("%s links to %s, which is not there", page, link)
			}
		}
	}
}

func TestEveryPageIsInTheIndex(t *testing.T) {
	const index = "docs/README.md"
	pages := manual(t)
	listed := links(index, pages[index])
	if len(listed) == 0 {
		t.Fatalf("%s lists no page", index)
	}
	for page := range pages {
		if strings.HasPrefix(page, "docs/") && page != index && !slices.Contains(listed, page) {
			t.Errorf("%s does not list %s", index, page)
		}
	}
}

func TestEveryClauseIsInTheGlossary(t *testing.T) {
	terms := map[string]bool{}
	for _, row := range regexp.MustCompile(`(?m)^\| ([^|]*)`).FindAllStringSubmatch(manual(t)["docs/glossary.md"], -1) {
		for term := range strings.FieldsSeq(strings.ReplaceAll(row[1], ",", "")) {
			terms[term] = true
		}
	}
	for _, gate := range gates.Catalog() {
		for _, check := range gate.Checks {
			for code := range strings.FieldsSeq(check.Clause + " " + check.Level) {
				if !terms[code[strings.IndexByte(code, ':')+1:]] {
					t.Errorf("the glossary lacks %s, which the check %s names", code, check.ID)
				}
			}
		}
	}
}
