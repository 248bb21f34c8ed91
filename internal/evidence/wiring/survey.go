package wiring

import (
	"path"
	"slices"
	"strings"
)

// Caught is an exception class that an except clause names.
type Caught struct {
	Class, Path string
	Line        int
}

// Source is what the repository's code says about its error handling.
type Source struct {
	// Files counts the source files.
	Files int
	// Has holds the names, of those asked for, that the code uses.
	Has map[string]bool
	// Caught lists the first place at which Python code catches each class.
	Caught []Caught
}

const otherSource = ".java .kt .scala .cs .rs .c .h .cc .cpp .hpp .swift .ex .exs .erl .dart .clj .hs .ml .r .sql .vue .svelte"

// Survey searches the source files for the names and, if asked, for caught exceptions.
// A name in a comment does not count in the languages that have a reader.
func (r Repo) Survey(names, exclude []string, exceptions bool) (*Source, error) {
	s, caught := &Source{Has: map[string]bool{}}, map[string]bool{}
	for _, file := range r.Files {
		lang := languageOf(file)
		if lang == unknown && !oneOf(path.Ext(file), otherSource) || Matches(exclude, file) {
			continue
		}
		s.Files++
		if names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return s.Has[name] }); len(names) == 0 && (lang != python || !exceptions) {
			continue
		}
		text, err := r.Read(file)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			s.Has[name] = holdsWord(text, name) && inCode(text, lang, name)
		}
		if exceptions && lang == python && strings.Contains(text, "except") && len(text) <= maxParsed {
			exceptClauses(tokenize(text, lang), func(class string, line int) {
				if !caught[class] {
					caught[class], s.Caught = true, append(s.Caught, Caught{class, file, line})
				}
			})
		}
	}
	return s, nil
}

// inCode reports whether a word that the text holds is a name or a whole string in it.
func inCode(text string, lang language, word string) bool {
	if len(text) > maxParsed || lang != python && lang != javaScript && lang != golang {
		return slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool {
			code := strings.TrimSpace(line)
			return !strings.HasPrefix(code, "#") && !strings.HasPrefix(code, "//") && holdsWord(code, word)
		})
	}
	var holds func(token) bool
	holds = func(t token) bool { return t.text == word || slices.ContainsFunc(t.inner, holds) }
	return slices.ContainsFunc(tokenize(text, lang), holds)
}

func exceptClauses(tokens []token, found func(class string, line int)) {
	for _, statement := range split(tokens, ";") {
		if end := indexOf(statement, "as", ":"); statement[0].is("except") && end > 1 {
			classes := statement[1:end]
			if last := classes[len(classes)-1]; last.is("(") && len(classes) <= 2 {
				classes = last.inner
			}
			for _, class := range split(classes, ",") {
				if last := class[len(class)-1]; last.kind == nameToken {
					found(last.text, last.line+1)
				}
			}
		}
		if body := statement[len(statement)-1]; body.is(block) {
			exceptClauses(body.inner, found)
		}
	}
}
