package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/tree"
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
// A name does not count in a test, an import or a comment.
func (r Repo) Survey(names, exclude []string, exceptions bool) (*Source, error) {
	s, caught := &Source{Has: map[string]bool{}}, map[string]bool{}
	for _, file := range r.Files {
		lang := lex.LanguageOf(file)
		if lang == lex.Unknown && !lex.OneOf(path.Ext(file), otherSource) || tree.MatchesAny(exclude, file) {
			continue
		}
		s.Files++
		if names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return s.Has[name] }); len(names) == 0 && (lang != lex.Python || !exceptions) {
			continue
		}
		text, err := r.Read(file)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			s.Has[name] = holdsWord(text, name) && !isTestSource(file) && inCode(text, lang, name)
		}
		if exceptions && lang == lex.Python && strings.Contains(text, "except") && len(text) <= maxParsed {
			exceptClauses(lex.Tokenize(text, lang), func(class string, line int) {
				if !caught[class] {
					caught[class], s.Caught = true, append(s.Caught, Caught{class, file, line})
				}
			})
		}
	}
	return s, nil
}

// isTestSource goes by the names that test runners look for.
func isTestSource(file string) bool {
	dir, name := path.Split(file)
	stem := strings.TrimSuffix(name, path.Ext(name))
	ends := func(end string) bool { return strings.HasSuffix(stem, end) }
	return slices.ContainsFunc(strings.Split(dir, "/"), func(folder string) bool {
		return lex.OneOf(strings.ToLower(folder), "test tests __tests__ __mocks__ spec testdata") || strings.HasSuffix(folder, ".Tests")
	}) || lex.OneOf(stem, "test tests conftest") || strings.HasPrefix(stem, "test_") ||
		slices.ContainsFunc([]string{"_test", "_tests", "-test", ".test", "_spec", ".spec", "Test", "Tests"}, ends)
}

// inCode reports whether a word that the text holds is a name or a whole string in it, outside its imports.
func inCode(text string, lang lex.Language, word string) bool {
	if len(text) <= maxParsed && (lang == lex.Python || lang == lex.JavaScript || lang == lex.Go) {
		return usesWord(lex.Tokenize(text, lang), word)
	}
	text, _, _ = strings.Cut(text, "#[cfg(test)]\nmod ") // Rust's tests end the file that they test
	return slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool {
		code := strings.TrimSpace(line)
		first, _, _ := strings.Cut(strings.TrimPrefix(code, "pub "), " ")
		imports := lex.OneOf(first, "import from use using require require_relative") && !strings.Contains(code, "(")
		return !imports && !strings.HasPrefix(code, "#") && !strings.HasPrefix(code, "//") && holdsWord(code, word)
	})
}

func usesWord(tokens []lex.Token, word string) bool {
	return slices.ContainsFunc(lex.Split(tokens, ";"), func(statement []lex.Token) bool {
		return !isOnlyImport(statement) && slices.ContainsFunc(statement, func(t lex.Token) bool { return t.Text == word || usesWord(t.Inner, word) })
	})
}

// isOnlyImport reports whether a statement does no more than take names from another module, or pass them on.
func isOnlyImport(statement []lex.Token) bool {
	first, second, n := statement[0], lex.At(statement, 1), len(statement)
	switch {
	case first.Is("import"):
		return !second.Is(".") && (!second.Is("(") || n == 2) // not import.meta, nor import("x").then(…)
	case first.Is("from"):
		return lex.Index(statement, "import") > 0
	case first.Is("export"):
		return second.Is("{") || second.Is("*")
	case first.Is("const"), first.Is("let"), first.Is("var"):
		return lex.At(statement, 3).Is("require") && (n == 5 || n == 7)
	}
	return first.Is("__all__")
}

func exceptClauses(tokens []lex.Token, found func(class string, line int)) {
	for _, statement := range lex.Split(tokens, ";") {
		if end := lex.Index(statement, "as", ":"); statement[0].Is("except") && end > 1 {
			classes := statement[1:end]
			if last := classes[len(classes)-1]; last.Is("(") && len(classes) <= 2 {
				classes = last.Inner
			}
			for _, class := range lex.Split(classes, ",") {
				if last := class[len(class)-1]; last.Kind == lex.Name {
					found(last.Text, last.Line+1)
				}
			}
		}
		if body := statement[len(statement)-1]; body.Is(lex.Block) {
			exceptClauses(body.Inner, found)
		}
	}
}
