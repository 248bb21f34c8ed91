package wiring

import (
	"path"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
	"github.com/wayaudit/wayaudit/internal/evidence/suite"
)

// start queues the entry points.
func (t *tracer) start(scope Scope, g *Graph) {
	top := frame{tracer: t, dir: root}
	for _, entry := range scope.EntryPoints {
		glob, target, _ := strings.Cut(entry, ":")
		before := g.EntryPoints
		for _, name := range t.Files {
			if Matches([]string{glob}, name) {
				g.EntryPoints++
				top.begin(name, target)
			}
		}
		if g.EntryPoints == before {
			g.Unmatched = append(g.Unmatched, entry)
		}
	}
	if len(scope.EntryPoints) > 0 {
		return
	}
	for _, name := range t.Files {
		if readerOf(name) != nil && !Matches(scope.Exclude, name) {
			g.EntryPoints++
			top.begin(name, "")
		}
	}
}

// begin reads one target of an entry point, or all that a person can ask for.
func (f frame) begin(name, target string) {
	switch read := readerOf(name); {
	case read != nil:
		read(f, name, target)
	case path.Ext(name) == ".mk":
		frame.makeEntry(f, name, target)
	case path.Ext(name) == ".yml" || path.Ext(name) == ".yaml":
		frame.pipeline(f, name, target)
	default:
		frame.program(f, name, target)
	}
}

// readerOf returns the reader of a file that is an entry point by default, or nil.
func readerOf(name string) func(f frame, name, target string) {
	dir, base := path.Split(name)
	switch base {
	case "Makefile", "makefile", "GNUmakefile":
		return frame.makeEntry
	case "justfile", "Justfile", ".justfile":
		return frame.justEntry
	case "package.json":
		return frame.npmEntry
	case "tox.ini", "tox.toml":
		return frame.tox
	case "pyproject.toml":
		return frame.pyproject
	case "noxfile.py", "maqs_way_audit.py":
		return frame.program
	case ".pre-commit-config.yaml", ".pre-commit-config.yml", ".pre-commit-hooks.yaml":
		return frame.preCommit
	case "Taskfile.yml", "Taskfile.yaml", "lefthook.yml", ".lefthook.yml":
		return frame.pipeline
	case "Dockerfile", "Containerfile":
		return frame.dockerfile
	}
	switch name {
	case ".gitlab-ci.yml", ".gitlab-ci.yaml":
		return frame.gitLab
	case "action.yml", "action.yaml":
		return func(f frame, name, _ string) { f.action(name, nil) }
	case ".circleci/config.yml", ".travis.yml", "azure-pipelines.yml", "bitbucket-pipelines.yml", ".drone.yml", ".buildkite/pipeline.yml":
		return frame.pipeline
	case "Jenkinsfile":
		return frame.program
	}
	switch {
	case dir == ".github/workflows/" && (path.Ext(base) == ".yml" || path.Ext(base) == ".yaml"):
		return frame.workflowEntry
	case strings.HasSuffix(dir, "hooks/") || strings.HasSuffix(dir, ".husky/"):
		if lex.OneOf(base, gitHooks) {
			return frame.program
		}
	}
	return nil
}

const gitHooks = `applypatch-msg pre-applypatch post-applypatch pre-commit pre-merge-commit prepare-commit-msg commit-msg
	post-commit pre-rebase post-checkout post-merge pre-push pre-receive update post-receive post-update post-rewrite`

// program reads a script that people start themselves, from a folder and with arguments of their choice.
func (f frame) program(name, _ string) {
	if path.Base(name) == "noxfile.py" {
		f.library = true // nox imports it and calls its sessions
		f.in(path.Dir(rooted(name))).runFile(name, lex.Python, nil)
		return
	}
	f.runFile(name, lex.Unknown, []string{hole})
	f.in(path.Dir(rooted(name))).runFile(name, lex.Unknown, []string{hole})
}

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
		switch lang {
		case lex.Shell:
			f.at(1).shell(text, args...)
		case lex.Python, lex.JavaScript:
			f.at(1).runCode(text, lang, args)
		case lex.Go:
			f.goFile(text)
		default:
			f.mentions(text)
		}
	})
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

// logicalLines yields each line with its number, joined to the next where it ends in a backslash.
func logicalLines(text string) func(yield func(int, string) bool) {
	return func(yield func(int, string) bool) {
		var joined strings.Builder
		number, first := 0, 1
		for line := range strings.SplitSeq(text+"\n", "\n") {
			number++
			if start, continued := strings.CutSuffix(line, `\`); continued {
				joined.WriteString(start + " ")
				continue
			}
			if !yield(first, joined.String()+line) {
				return
			}
			joined.Reset()
			first = number + 1
		}
	}
}
