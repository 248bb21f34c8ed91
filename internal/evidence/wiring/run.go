package wiring

import (
	"path"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/evidence/suite"
)

// runFile reads a file that is run. lang is the language of the interpreter, if the call names one.
func (f frame) runFile(name string, lang lex.Language, args []string) {
	if f.tracesTests() && f.isScript(name) {
		if f.collected(name); !startsRunner(f.text(name)) {
			return
		}
		f.selection = suite.Selection{}
	}
	if f.library && f.doubt == nil && lang == lex.LanguageOf(name) && (lang == lex.Python || lang == lex.JavaScript) {
		if callee, isNew := f.callee(name, "", nil); isNew {
			f.queueImport(callee, lang, args)
		}
		return
	}
	f.enter(name, "", args, func(f frame) {
		text := f.ownText()
		if lang == lex.Unknown {
			lang = interpreterOf(name, text)
		}
		f.at(1).runText(text, lang, args)
	})
}

// runText follows a program that starts at the frame's line.
func (f frame) runText(text string, lang lex.Language, args []string) {
	switch lang {
	case lex.Shell:
		f.shell(text, args...)
	case lex.Python, lex.JavaScript:
		f.runCode(text, lang, args)
	case lex.Go:
		f.goFile(text)
	default:
		f.mentions(text)
	}
}

// interpreterOf goes by the extension, then by the #! line. A file with neither is given to the shell.
func interpreterOf(name, text string) lex.Language {
	first, _, _ := strings.Cut(text, "\n")
	switch lang := lex.LanguageOf(name); {
	case lang != lex.Unknown:
		return lang
	case path.Base(name) == "Jenkinsfile" || strings.Contains(text, "\x00"):
		return lex.Foreign
	case !strings.HasPrefix(first, "#!"):
		return lex.Shell
	case strings.Contains(first, "python") || strings.Contains(first, "uv run"):
		return lex.Python
	case strings.Contains(first, "node") || strings.Contains(first, "deno") || strings.Contains(first, "bun"):
		return lex.JavaScript
	case strings.Contains(first, "sh"):
		return lex.Shell
	}
	return lex.Foreign
}
