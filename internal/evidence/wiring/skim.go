package wiring

import (
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// skim is what a search of some code's text shows, with no need of tokens.
type skim struct {
	// onlyImports is set for a module that has no call to follow, as most have none.
	onlyImports bool
	lastImport  int
}

func (c code) skim() skim {
	if !c.imported || c.lang == lex.Go || c.mayCall() {
		return skim{}
	}
	return skim{true, lastImport(c.source)}
}

// lastImport returns an offset after which no import statement starts.
func lastImport(source string) (last int) {
	for at := range offsets(source, "import") {
		if _, before := cutName(source[:at]); before == "" && !lex.InName(byteAt(source, at+len("import"))) {
			last = at
		}
	}
	rest := source[last:]
	for at := range offsets(rest, "from") { // as in export * from "x"
		if after := strings.TrimPrefix(rest[at+len("from"):], " "); byteAt(after, 0) == '"' || byteAt(after, 0) == '\'' {
			last = len(source) - len(rest) + at
		}
	}
	return last
}

// mayCall reports whether code may have a call that is followed, also under another name.
func (c code) mayCall() bool {
	if c.lang == lex.Python && strings.Contains(c.source, "sys.path") || c.lang == lex.JavaScript && strings.Contains(c.source, "$`") {
		return true
	}
	// isFollowed looks at the name that ends before an offset.
	isFollowed := func(end int) bool {
		for end > 0 && (c.source[end-1] == ' ' || c.source[end-1] == '\t') {
			end--
		}
		rest, name := cutName(c.source[:end])
		if name != "chdir" && !c.followed(name) {
			return false
		}
		object, isMethod := strings.CutSuffix(rest, ".")
		_, object = cutName(object)
		return !isMethod || !c.isDatabase(object)
	}
	for at := range offsets(c.source, "(") {
		if byteAt(c.source, at+1) != ')' && isFollowed(at) {
			return true
		}
	}
	for at := range offsets(c.source, "as ") {
		if byteAt(c.source, at-1) == ' ' && isFollowed(at) {
			return true
		}
	}
	return false
}

// cutName parts a text before the name that it ends in.
func cutName(text string) (rest, name string) {
	start := len(text)
	for start > 0 && (lex.InName(text[start-1]) || text[start-1] == '$') {
		start--
	}
	return text[:start], text[start:]
}
