package wiring

import (
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/evidence/suite"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Scripts lists the verification scripts. It reads only the files whose names suit one.
func (r Repo) Scripts(scope Scope) (scripts []string, err error) {
	for _, name := range r.Files {
		selected := tree.MatchesAny(scope.Include, name)
		if len(scope.Include) == 0 && (namedAsCheck(name) || !scope.ChecksOnly && namedAsLikelyCheck(name)) && !tree.MatchesAny(scope.Exclude, name) {
			if selected, err = r.isProgram(name); err != nil {
				return nil, err
			}
		}
		if selected && !tree.MatchesAny(scope.Exclude, name) {
			scripts = append(scripts, name)
		}
	}
	return scripts, nil
}

// scriptStem returns the name of a file without its folder and extension, if a script may have that extension.
func scriptStem(name string) string {
	base := name[strings.LastIndexByte(name, '/')+1:]
	if lex.LanguageOf(base) == lex.Unknown || strings.HasSuffix(base, "_test.go") || strings.HasSuffix(base, ".d.ts") || strings.HasSuffix(base, "sx") {
		return ""
	}
	return stem(base)
}

// namedAsCheck recognises the names that the standard gives to verification scripts.
func namedAsCheck(name string) bool {
	stem := scriptStem(name)
	end := strings.IndexAny(stem, "_-")
	return end > 0 && (stem[:end] == "check" || stem[:end] == "verify")
}

// namedAsLikelyCheck recognises the other names that they often have.
func namedAsLikelyCheck(name string) bool {
	stem := scriptStem(name)
	first, last := stem[:strings.IndexAny(stem+"_", "_-")], stem[strings.LastIndexAny(stem, "_-")+1:]
	return (lex.OneOf(first, "smoke smoketest e2e") || first != last && (first == "validate" || lex.OneOf(last, "audit smoke e2e"))) &&
		!strings.Contains(stem, ".") && !suite.Named(name) && readerOf(name) == nil
}

// inToolFolder reports whether a file lies at the top of the tree, or where projects keep their tooling.
func inToolFolder(name string) bool {
	const folders = "script scripts tool tools bin ci .ci .github ops hack dev check checks audit audits verify verification qa test tests schemas"
	return path.Dir(name) == "." || slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(folder string) bool { return lex.OneOf(folder, folders) })
}

// isProgram tells a script from a module of the application, such as verify_email.py, which only defines things for others to import.
// Among the tools a check may be such a module too, since a runner may import it.
func (r Repo) isProgram(name string) (bool, error) {
	lang := lex.LanguageOf(name)
	if lang == lex.Shell || lang == lex.Foreign || namedAsCheck(name) && inToolFolder(name) {
		return true, nil
	}
	text, err := r.Read(name)
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains("\n"+text, part) })
	}
	switch {
	case err != nil || strings.HasPrefix(text, "#!") || len(text) > maxParsed:
		return true, err
	case lang == lex.Go:
		return has("\npackage main") || !has("\nfunc ", "\ntype "), nil
	case lang == lex.JavaScript:
		return has("process.argv", "require.main", "import.meta.main") || !has("\nexport ", "\nmodule.exports", "\nexports."), nil
	case has("__main__", "sys.argv") || !has("\ndef ", "\nasync def ", "\nclass "):
		return true, nil
	}
	return !r.Has(path.Join(path.Dir(name), "__init__.py")) && slices.ContainsFunc(lex.Split(lex.Tokenize(text, lang), ";"), acts), nil
}

// acts reports whether a statement at the top of a Python file does more than define a name.
func acts(statement []lex.Token) bool {
	return statement[0].Kind == lex.Name && !lex.OneOf(statement[0].Text, "import from def async class if try except else") && lex.Index(statement, "=") < 0
}
